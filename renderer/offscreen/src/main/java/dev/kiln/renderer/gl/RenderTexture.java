package dev.kiln.renderer.gl;

import java.nio.ByteBuffer;
import org.lwjgl.opengl.GL33C;

/** A texture that is drawn into. It grows to the largest tile seen, since a CPU driver pays for all of it each time. */
final class RenderTexture {
    /** In pixels: it grows by whole steps, and so only a few times. */
    private static final int STEP = 64;

    private final int framebuffer = GL33C.glGenFramebuffers();
    private final int texture = GL33C.glGenTextures();
    private int width;
    private int height;

    RenderTexture() {
        drawInto(1, 1);
        GL33C.glTexParameteri(GL33C.GL_TEXTURE_2D, GL33C.GL_TEXTURE_MIN_FILTER, GL33C.GL_NEAREST);
        GL33C.glFramebufferTexture(GL33C.GL_FRAMEBUFFER, GL33C.GL_COLOR_ATTACHMENT0, texture, 0);
        if (GL33C.glCheckFramebufferStatus(GL33C.GL_FRAMEBUFFER) != GL33C.GL_FRAMEBUFFER_COMPLETE) {
            throw new UnsupportedOperationException("the driver gives no framebuffer");
        }
    }

    /** Makes it the framebuffer, with the scissor box around its first rows and columns. */
    void drawInto(int columns, int rows) {
        if (columns > width || rows > height) {
            width = Math.max(width, (columns + STEP - 1) / STEP * STEP);
            height = Math.max(height, (rows + STEP - 1) / STEP * STEP);
            sample();
            GL33C.glTexImage2D(
                    GL33C.GL_TEXTURE_2D,
                    0,
                    GL33C.GL_RGBA8,
                    width,
                    height,
                    0,
                    GL33C.GL_RGBA,
                    GL33C.GL_UNSIGNED_BYTE,
                    (ByteBuffer) null);
        }
        GL33C.glBindFramebuffer(GL33C.GL_FRAMEBUFFER, framebuffer);
        GL33C.glScissor(0, 0, columns, rows);
    }

    /** Makes it the texture that shaders read. */
    void sample() {
        GL33C.glBindTexture(GL33C.GL_TEXTURE_2D, texture);
    }
}
