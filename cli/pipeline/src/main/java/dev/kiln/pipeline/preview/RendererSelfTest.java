package dev.kiln.pipeline.preview;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Places;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.pose.DrawList;
import dev.kiln.renderer.Camera;
import dev.kiln.renderer.Look;
import dev.kiln.renderer.PictureComparison;
import dev.kiln.renderer.Quality;
import dev.kiln.renderer.Renderer;
import dev.kiln.renderer.Stage;
import dev.kiln.rig.Blend;
import java.nio.file.Path;
import java.util.List;

/** Finds a driver that makes a context but draws wrongly. */
@Internal
public final class RendererSelfTest {
    private static final int TEXEL = 0xff800080;
    private static final int BACKGROUND = 0x40c080ff;
    /** The texel over the background in each {@link Blend}. */
    private static final int[] EXPECTED = {0xa0a040ff, 0xc0ff80ff, 0x409040ff, 0xa0d080ff};

    private static final int ROUNDING = 2;

    private RendererSelfTest() {}

    /** Draws one pixel in each blend mode. */
    public static boolean passes(Renderer renderer) {
        DrawList list = new DrawList();
        list.tint(new float[] {1, 1, 1, 1, 0, 0, 0});
        Pixels expected = new Pixels(EXPECTED.length, 1, AlphaMode.STRAIGHT);
        for (Blend blend : Blend.values()) {
            int x = blend.ordinal();
            expected.set(x, 0, EXPECTED[x]);
            list.use(0, blend);
            list.addTriangle(list.addVertex(x, 0, 0, 0), list.addVertex(x + 1, 0, 1, 0), list.addVertex(x, 4, 0, 1));
        }
        try (Stage stage = renderer.stage(oneTexel())) {
            Camera camera = new Camera(0, 0, EXPECTED.length, 1, EXPECTED.length, 1);
            Pixels drawn = stage.draw(list, camera, new Look(Quality.EXACT, BACKGROUND));
            return PictureComparison.of(expected, drawn).worstError() <= ROUNDING;
        }
    }

    private static Textures oneTexel() {
        Path name = Path.of("test.png");
        Pixels page = new Pixels(1, 1, AlphaMode.STRAIGHT);
        page.set(0, 0, TEXEL);
        Atlas atlas = new Atlas(List.of(new Page(name.toString(), 1, 1, AlphaMode.STRAIGHT)), List.of(), List.of());
        return new Textures(
                atlas, List.of(ImageSource.within(name, () -> Png.encode(page, Effort.FAST))), new Places(name));
    }
}
