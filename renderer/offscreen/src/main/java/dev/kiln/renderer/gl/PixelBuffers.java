package dev.kiln.renderer.gl;

import dev.kiln.image.Pixels;
import dev.kiln.renderer.scene.DeviceException;
import dev.kiln.renderer.scene.Tile;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.lwjgl.opengl.GL33C;

/** Reads tiles back in two steps, so that the device can draw other tiles in between. For the context's thread only. */
final class PixelBuffers {
    private final Deque<Integer> free = new ArrayDeque<>();

    /** Has the device copy the bound framebuffer's pixels into a buffer, and returns that without waiting. */
    int begin(Tile tile, int side) {
        int buffer = free.isEmpty() ? GL33C.glGenBuffers() : free.pop();
        GL33C.glBindBuffer(GL33C.GL_PIXEL_PACK_BUFFER, buffer);
        long bytes = 4L * (tile.width() / side) * (tile.height() / side);
        if (GL33C.glGetBufferParameteri(GL33C.GL_PIXEL_PACK_BUFFER, GL33C.GL_BUFFER_SIZE) < bytes) {
            GL33C.glBufferData(GL33C.GL_PIXEL_PACK_BUFFER, bytes, GL33C.GL_STREAM_READ);
        }
        GL33C.glReadPixels(0, 0, tile.width() / side, tile.height() / side, GL33C.GL_RGBA, GL33C.GL_UNSIGNED_BYTE, 0L);
        GL33C.glFlush();
        return buffer;
    }

    /** Waits for a buffer's pixels, and puts them in their place in the picture. */
    void finish(int buffer, Tile tile, int side, Pixels picture) {
        GL33C.glBindBuffer(GL33C.GL_PIXEL_PACK_BUFFER, buffer);
        ByteBuffer pixels = GL33C.glMapBuffer(GL33C.GL_PIXEL_PACK_BUFFER, GL33C.GL_READ_ONLY);
        if (pixels == null) {
            throw new DeviceException("the device returned no pixels");
        }
        for (int y = tile.y() / side; y < (tile.y() + tile.height()) / side; y++) {
            pixels.get(picture.rgba(), 4 * (y * picture.width() + tile.x() / side), 4 * tile.width() / side);
        }
        if (!GL33C.glUnmapBuffer(GL33C.GL_PIXEL_PACK_BUFFER)) {
            throw new DeviceException("the device lost its memory");
        }
        free.push(buffer);
    }
}
