package dev.kiln.renderer.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.asset.Assets;
import dev.kiln.asset.Candidate;
import dev.kiln.asset.OpenOptions;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.json.Json;
import dev.kiln.json.JsonText;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.DrawList;
import dev.kiln.pose.Player;
import dev.kiln.pose.Tessellator;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Rig;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The compiled player against the JVM's: every animation in turn, with crossfades, loops and changes of skin. */
@EnabledIf(value = NodeScripts.NODE, disabledReason = NodeScripts.NO_NODE)
class WebPosesTest {
    private static final Set<AssetKind> LEFT_OUT =
            EnumSet.of(AssetKind.SPINE_SKEL, AssetKind.ATLAS, AssetKind.IMAGE, AssetKind.FLAX);

    private static final OpenOptions BARE = OpenOptions.DEFAULT.withTextures(OpenOptions.TextureNeed.NONE);

    @TempDir
    Path folder;

    @Test
    void posesOurOwnRigs() throws Exception {
        assertSamePoses(List.of(Fixtures.path("demo"), Fixtures.path("laya"), Fixtures.path("spx")), 5);
    }

    @ParameterizedTest
    @EnabledIf(Corpus.AVAILABLE)
    @CsvSource({"spine, 52", "spine-early, 18", "laya, 52", "laya3, 16", "spx, 9"})
    void posesTheCorpus(String part, int leastRigs) throws Exception {
        assertSamePoses(List.of(Corpus.path(part)), leastRigs);
    }

    private void assertSamePoses(List<Path> sources, int leastRigs) throws Exception {
        Assets assets = new Assets(
                new Inputs(), OpenOptions.DEFAULT.withTextures(OpenOptions.TextureNeed.IF_FOUND), new Diagnostics());
        List<Path> files = new ArrayList<>();
        List<Object> scripts = new ArrayList<>();
        for (Candidate found : assets.find(sources)) {
            if (assets.kindOf(found).filter(kind -> !LEFT_OUT.contains(kind)).isPresent()) {
                // Some have no pages, and are posed without them.
                Asset asset = assets.open(found.path()).orElseGet(() -> Assets.load(found.path(), BARE));
                if (!asset.rig().animations().isEmpty()) {
                    WebFiles.write(folder.resolve(files.size() + ".kiln"), asset, List.of());
                    scripts.add(play(asset, folder.resolve(files.size() + ".floats")));
                    files.add(found.path());
                }
            }
        }
        Files.writeString(folder.resolve("scripts.json"), JsonText.compact(scripts));

        Json results = NodeScripts.run("node", "poses.js", folder);

        List<Json> errors = NodeScripts.valueOf(results.get("worstErrors")).elements();
        assertThat(errors).hasSameSizeAs(files).hasSizeGreaterThanOrEqualTo(leastRigs);
        for (int i = 0; i < files.size(); i++) {
            assertThat(errors.get(i).asDouble()).as("%s", files.get(i)).isLessThanOrEqualTo(0.001);
        }
    }

    /**
     * Writes each slot's vertices after each update and the draw list's after each animation, and returns what it
     * played.
     */
    private static List<Object> play(Asset asset, Path floats) throws IOException {
        Rig rig = asset.rig();
        CompiledRig compiled = CompiledRig.of(rig);
        Tessellator tessellator = new Tessellator(compiled, asset.textures().atlas());
        Player player = compiled.createPlayer();
        player.setDefaultMix(0.1);
        List<Object> takes = new ArrayList<>();
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(floats))) {
            for (Animation animation : rig.animations()) {
                int skins = rig.skins().size();
                int skin = skins - 1 - takes.size() % skins;
                List<Double> seconds = new ArrayList<>(List.of(0.0, 0.05));
                seconds.addAll(Collections.nCopies(rig.hasPhysics() ? 30 : 0, 1 / 60.0));
                seconds.addAll(Collections.nCopies(4, animation.duration() * 0.57));
                takes.add(JsonText.object("skin", skin, "seconds", seconds));
                player.setSkins(rig.skins().get(skin).name());
                player.play(0, animation.name()).loop(true);
                for (double step : seconds) {
                    player.update(step);
                    for (int slot = 0; slot < rig.slots().size(); slot++) {
                        float[] vertices = player.vertices(slot);
                        write(vertices, vertices.length, out);
                    }
                }
                DrawList list = tessellator.draw(player.pose());
                write(list.vertices(), list.vertexCount() * DrawList.STRIDE, out);
            }
        }
        return takes;
    }

    private static void write(float[] values, int count, OutputStream out) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * (1 + count)).order(ByteOrder.nativeOrder());
        bytes.asFloatBuffer().put(count).put(values, 0, count);
        out.write(bytes.array());
    }
}
