package dev.kiln.flax.bake;

import static dev.kiln.flax.bake.Puppet.key;
import static dev.kiln.flax.bake.Puppet.keys;
import static dev.kiln.flax.bake.Puppet.quad;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.fixtures.Corpus;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** Plays written folders at 144 Hz beside their sources. */
class BetweenFramesTest {
    private final Puppet puppet = new Puppet();

    @TempDir
    Path folder;

    @Test
    void aLongArmKeepsToItsArc() throws IOException {
        puppet.slot("hand", puppet.bone("hand", 0, 400, 0, 0), quad("a"));
        puppet.play(keys(Property.ROTATE, 0, key(0, 0), key(0.25f, 360), key(0.41f, 0)));
        Puppet.Baked baked = puppet.bake(folder);

        double error = worstVertex(baked.source(), baked.opened().rig(), "move");
        assertThat(error).isLessThan(0.5);
        assertThat(baked.character().worstError()).isBetween(0.9 * error, 0.5);
    }

    @Test
    void whatGrowsFromNothingDoesNotTurnFromWhereItVanished() throws IOException {
        puppet.slot("body", 0, quad("a"));
        puppet.play(
                keys(Property.SCALE, 0, key(0, 9, 9), key(0.1f, 0, 0), key(0.2f, 0, 0), key(0.3f, 9, 9)),
                keys(Property.ROTATE, 0, key(0, 80), key(0.1f, 80), key(0.2f, 0)));
        Puppet.Baked baked = puppet.bake(folder);

        assertThat(worstVertex(baked.source(), baked.opened().rig(), "move")).isLessThan(0.5);
    }

    @Test
    void physicsSequencesAndFadingMeshesHold() throws IOException {
        assertThat(worstVertex(Fixtures.path("spine/gadget-4.2.json"), "work")).isLessThan(0.5);
    }

    @Test
    @EnabledIf(Corpus.AVAILABLE)
    void theRaptorWalks() throws IOException {
        assertThat(worstVertex(Corpus.path("spine/4.2/raptor/raptor-pro.json"), "walk"))
                .isLessThan(0.5);
    }

    private double worstVertex(Path file, String animation) throws IOException {
        Asset source = Assets.load(file, OpenOptions.DEFAULT);
        FlaxCharacter character = FlaxCharacter.bake(
                source.rig(), source.textures(), source.places(), new FlaxSettings("a"), new Diagnostics());
        assertThat(character.worstError()).isLessThan(0.5);
        for (Map.Entry<String, byte[]> written : character.files().entrySet()) {
            Files.write(folder.resolve(written.getKey()), written.getValue());
        }
        return worstVertex(
                source.rig(), Assets.load(folder, OpenOptions.DEFAULT).rig(), animation);
    }

    private static double worstVertex(Rig source, Rig baked, String name) {
        CompiledRig compiled = CompiledRig.of(baked);
        Sampler sourceSampler = new Sampler(CompiledRig.of(source), List.of());
        Sampler bakedSampler = new Sampler(compiled, List.of());
        Animation animation = source.animation(name).orElseThrow();
        List<String> sourceSlots = source.slots().stream().map(it -> it.name()).toList();
        float[] wanted = new float[2 * compiled.mostVertices()];
        float[] got = wanted.clone();
        double worst = 0;
        for (int tick = 0; tick / 144.0 < animation.duration(); tick++) {
            Pose expected = sourceSampler.at(animation, tick / 144.0);
            Pose actual = bakedSampler.at(baked.animation(name).orElseThrow(), tick / 144.0);
            for (int slot = 0; slot < baked.slots().size(); slot++) {
                if (actual.attachment(slot) != null) {
                    int same = sourceSlots.indexOf(baked.slots().get(slot).name());
                    assertThat(expected.attachment(same)).isInstanceOf(Attachment.Textured.class);
                    int count = expected.worldVertices(same, wanted);
                    actual.worldVertices(slot, got);
                    for (int i = 0; i < 2 * count; i += 2) {
                        worst = Math.max(worst, Math.hypot(got[i] - wanted[i], got[i + 1] - wanted[i + 1]));
                    }
                }
            }
        }
        return worst;
    }
}
