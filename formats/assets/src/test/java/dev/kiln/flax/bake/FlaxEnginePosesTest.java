package dev.kiln.flax.bake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.fixtures.Corpus;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Rig;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** A folder that release 1.0.0 wrote, against the poses that the engine's own code made of it. */
@EnabledIf(Corpus.AVAILABLE)
class FlaxEnginePosesTest {
    @Test
    void everyVisibleVertexIsWhereTheEnginePutsIt() throws IOException {
        Rig rig = Assets.load(Corpus.path("flax-played/cinder"), OpenOptions.DEFAULT)
                .rig();
        CompiledRig compiled = CompiledRig.of(rig);
        Sampler sampler = new Sampler(compiled, List.of());
        float[] vertices = new float[2 * compiled.mostVertices()];
        List<Json> samples = read(Corpus.path("flax-played/engine.poses.json.gz"))
                .get("samples")
                .elements();

        assertThat(samples).hasSize(63);
        for (Json sample : samples) {
            String animation = sample.get("animation").asString();
            double seconds = sample.get("time").asDouble();
            Pose pose = sampler.at(rig.animation(animation).orElseThrow(), seconds);
            int[] shown = IntStream.range(0, rig.slots().size())
                    .map(pose::slotAt)
                    .filter(slot -> pose.attachment(slot) != null)
                    .toArray();
            List<Json> draws = sample.get("draws").elements();
            assertThat(shown).hasSameSizeAs(draws);
            for (int i = 0; i < shown.length; i++) {
                String slot = draws.get(i).get("slot").asString();
                assertThat(rig.slots().get(shown[i]).name()).isEqualTo(slot);
                assertThat(Arrays.copyOf(vertices, 2 * pose.worldVertices(shown[i], vertices)))
                        .as("%s in %s at %s s", slot, animation, seconds)
                        .containsExactly(draws.get(i).get("vertices").asFloats(), within(0.001f));
            }
        }
    }

    private static Json read(Path gzipped) throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(gzipped))) {
            return Json.of(new Source(gzipped, in.readAllBytes()));
        }
    }
}
