package dev.kiln.renderer.gl;

import dev.kiln.renderer.scene.Scene;
import dev.kiln.renderer.scene.TextureLevel;
import dev.kiln.renderer.scene.Tile;
import dev.kiln.rig.Blend;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL33C;

/** The OpenGL calls that draw a tile. For the context's thread only. */
final class Framebuffer {
    /** Takes whole ints as 0xAABBGGRR on a machine of either byte order. */
    private static final int PACKED_INTS = GL33C.GL_UNSIGNED_INT_8_8_8_8_REV;

    private final Map<TextureLevel, Integer> uploaded = new HashMap<>();

    private final ShaderProgram program = new ShaderProgram();
    private final RenderTexture samples = new RenderTexture();
    private @Nullable ResolvePass resolve;

    Framebuffer() {
        GL33C.glViewport(0, 0, Tile.MAX_SIDE, Tile.MAX_SIDE);
        GL33C.glDisable(GL33C.GL_DITHER);
    }

    /** Leaves the tile's samples in the bound framebuffer. */
    void draw(Scene scene, float[] vertices, Tile tile) {
        samples.drawInto(tile.width(), tile.height());
        GL33C.glDisable(GL33C.GL_SCISSOR_TEST);
        int color = scene.background();
        GL33C.glClearColor(channel(color, 0), channel(color, 8), channel(color, 16), channel(color, 24));
        GL33C.glClear(GL33C.GL_COLOR_BUFFER_BIT);

        GL33C.glEnable(GL33C.GL_SCISSOR_TEST);
        GL33C.glEnable(GL33C.GL_BLEND);
        program.use(vertices);
        List<Scene.Run> runs = scene.runs();
        int first = 0;
        for (int next = 1; next <= runs.size(); next++) {
            if (next == runs.size() || !shareState(runs.get(first), runs.get(next))) {
                drawBatch(runs.get(first), runs.get(next - 1).to());
                first = next;
            }
        }
    }

    /** Leaves the pixels of the tile just drawn in the bound framebuffer. */
    void resolve(Tile tile, int side) {
        if (resolve == null) {
            resolve = new ResolvePass();
        }
        resolve.run(samples, tile, side);
    }

    private static float channel(int color, int shift) {
        return (color >>> shift & 0xff) / 255f;
    }

    private static boolean shareState(Scene.Run a, Scene.Run b) {
        return a.texture().equals(b.texture()) && (a.blend() == Blend.MULTIPLY) == (b.blend() == Blend.MULTIPLY);
    }

    private void drawBatch(Scene.Run first, int endCorner) {
        GL33C.glBindTexture(GL33C.GL_TEXTURE_2D, uploaded.computeIfAbsent(first.texture(), Framebuffer::upload));
        int filter = first.nearest() ? GL33C.GL_NEAREST : GL33C.GL_LINEAR;
        GL33C.glTexParameteri(GL33C.GL_TEXTURE_2D, GL33C.GL_TEXTURE_MIN_FILTER, filter);
        GL33C.glTexParameteri(GL33C.GL_TEXTURE_2D, GL33C.GL_TEXTURE_MAG_FILTER, filter);
        int added = first.blend() == Blend.MULTIPLY ? GL33C.GL_ONE_MINUS_DST_ALPHA : GL33C.GL_ONE;
        GL33C.glBlendFuncSeparate(added, GL33C.GL_SRC1_COLOR, GL33C.GL_ONE, GL33C.GL_SRC1_ALPHA);
        GL33C.glDrawArrays(GL33C.GL_TRIANGLES, first.from(), endCorner - first.from());
    }

    private static int upload(TextureLevel texture) {
        int name = GL33C.glGenTextures();
        GL33C.glBindTexture(GL33C.GL_TEXTURE_2D, name);
        GL33C.glTexParameteri(GL33C.GL_TEXTURE_2D, GL33C.GL_TEXTURE_WRAP_S, GL33C.GL_CLAMP_TO_EDGE);
        GL33C.glTexParameteri(GL33C.GL_TEXTURE_2D, GL33C.GL_TEXTURE_WRAP_T, GL33C.GL_CLAMP_TO_EDGE);
        // With the default filter a driver would set memory aside for mipmaps.
        GL33C.glTexParameteri(GL33C.GL_TEXTURE_2D, GL33C.GL_TEXTURE_MIN_FILTER, GL33C.GL_LINEAR);
        GL33C.glTexImage2D(
                GL33C.GL_TEXTURE_2D,
                0,
                GL33C.GL_RGBA8,
                texture.width(),
                texture.height(),
                0,
                GL33C.GL_RGBA,
                PACKED_INTS,
                texture.texels());
        return name;
    }

    void release(List<TextureLevel> textures) {
        for (TextureLevel texture : textures) {
            Integer name = uploaded.remove(texture);
            if (name != null) {
                GL33C.glDeleteTextures(name);
            }
        }
    }
}
