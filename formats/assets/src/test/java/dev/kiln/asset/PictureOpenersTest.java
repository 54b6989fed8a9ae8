package dev.kiln.asset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.atlas.Region;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PictureOpenersTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writePage() throws IOException {
        Files.write(folder.resolve("p.png"), Png.encode(new Pixels(8, 6, AlphaMode.STRAIGHT), Effort.FAST));
    }

    private Asset open(String name, String text) throws IOException {
        return Assets.load(Files.writeString(folder.resolve(name), text), OpenOptions.DEFAULT);
    }

    private static List<Float> corners(Asset asset, double seconds) {
        Animation animation = asset.rig().animation("default").orElse(null);
        Pose pose = new Sampler(CompiledRig.of(asset.rig()), List.of()).at(animation, seconds);
        float[] corners = new float[8];
        pose.worldVertices(0, corners);
        return IntStream.range(0, 8)
                .mapToObj(i -> (float) Math.round(corners[i]))
                .toList();
    }

    @Test
    void anImageIsCentred() {
        Asset asset = Assets.load(folder.resolve("p.png"), OpenOptions.DEFAULT);
        assertThat(corners(asset, 0)).containsExactly(-4f, -3f, -4f, 3f, 4f, 3f, 4f, -3f);
    }

    @Test
    void anAtlasShowsItsRegionsAsTheyLieOnThePage() throws IOException {
        Asset asset = open("a.atlas.txt", "p.png\nsize:8,6\na\nbounds:1,2,4,2\nrotate:90\n");
        assertThat(asset.kind()).isEqualTo(AssetKind.ATLAS);
        assertThat(corners(asset, 0)).containsExactly(3f, -6f, 1f, -6f, 1f, -2f, 3f, -2f);
    }

    @Test
    void aLayaAtlasPlaysItsFramesInJavaScriptsKeyOrder() throws IOException {
        Asset asset = open("fx.atlas", """
                {"frames": {"b.png": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 4, "h": 2}},
                            "10": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}},
                            "9": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}},
                 "meta": {"image": "p.png", "scale": 0.5}}""");
        assertThat(asset.textures().atlas().regions())
                .extracting(Region::name)
                .containsExactly("fx/9", "fx/10", "fx/b.png");
        assertThat(asset.rig().animations().get(0).duration()).isEqualTo(0.15f);
        assertThat(corners(asset, 0.1)).containsExactly(0f, -4f, 0f, 0f, 8f, 0f, 8f, -4f);
    }
}
