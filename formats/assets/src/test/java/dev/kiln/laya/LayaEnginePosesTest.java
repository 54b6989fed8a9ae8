package dev.kiln.laya;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.compare.PoseErrors;
import dev.kiln.compare.PoseFile;
import dev.kiln.diagnostic.Location;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our own files, which use every rule, against what Laya's engine drew for them. */
class LayaEnginePosesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "game/ani/beetle.ani",
                "game/scene/panel.scene",
                "game/fx/pulse.efc",
                "sk/spine.sk",
                "sk/dragonbones.sk"
            })
    void posesMatch(String name) throws IOException {
        Path file = Fixtures.path("laya/" + name);
        Rig rig = Opened.open(file).rig();
        CompiledRig compiled = CompiledRig.of(rig);
        Path recording = Fixtures.path("laya/poses/" + FileNames.name(file) + ".json.gz");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(recording))) {
            PoseErrors errors = new PoseFile(new Source(recording, in.readAllBytes())).compare(rig, request -> {
                Animation animation = rig.animation(request.animation()).orElseThrow();
                List<Skin> skins = rig.skin(request.skin()).stream().toList();
                return new Sampler(compiled, skins).at(animation, request.secondsIn(animation));
            });
            assertThat(errors.poses()).hasSizeGreaterThan(5);
            assertThat(errors.faults(0.001, Location.of(file))).isEmpty();
        }
    }
}
