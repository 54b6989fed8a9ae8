package dev.kiln.pose;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.compare.PoseErrors;
import dev.kiln.compare.PoseFile;
import dev.kiln.diagnostic.Location;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Rig;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every constraint in every mode, on awkward bones, against poses recorded from Spine's runtimes. */
class TangleTest {
    @ParameterizedTest
    @ValueSource(strings = {"3.8", "4.0", "4.1", "4.2", "4.3"})
    void matchesTheRecordedPoses(String version, @TempDir Path folder) throws IOException {
        Path file = folder.resolve("tangle.json");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(fixture(version + ".json.gz")))) {
            Files.copy(in, file);
        }
        Rig rig = Assets.load(file, OpenOptions.DEFAULT.withTextures(OpenOptions.TextureNeed.NONE))
                .rig();
        Sampler sampler = new Sampler(CompiledRig.of(rig), List.of());
        Animation move = rig.animation("move").orElseThrow();

        PoseErrors errors = new PoseFile(new Inputs().read(fixture(version + ".poses.json.gz")))
                .compare(rig, request -> sampler.at(move, request.seconds()));

        assertThat(errors.poses()).hasSize(3);
        assertThat(errors.faults(0.05, Location.of(file))).isEmpty();
    }

    private static Path fixture(String ending) {
        return Fixtures.path("pose/tangle-" + ending);
    }
}
