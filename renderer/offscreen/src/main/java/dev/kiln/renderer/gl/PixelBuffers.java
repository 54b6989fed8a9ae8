package dev.kiln.renderer.gl;

import dev.kiln.renderer.scene.DeviceException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.lwjgl.opengl.GL33C;

/** Reads tiles back in two steps, so that the device can draw other tiles in between. For the context's thread only. */
final class PixelBuffers {
    private final Deque<Integer> free = new ArrayDeque<>();

    /** Has the device copy the bound framebuffer's pixels into a buffer, and returns that without waiting. */
    int begin(int width, int height) {
        int buffer = free.isEmpty() ? GL33C.glGenBuffers() : free.pop();
        GL33C.glBindBuffer(GL33C.GL_PIXEL_PACK_BUFFER, buffer);
        long bytes = 4L * width * height;
        if (GL33C.glGetBufferParameteri(GL33C.GL_PIXEL_PACK_BUFFER, GL33C.GL_BUFFER_SIZE) < bytes) {
            GL33C.glBufferData(GL33C.GL_PIXEL_PACK_BUFFER, bytes, GL33C.GL_STREAM_READ);
        }
        GL33C.glReadPixels(0, 0, width, height, GL33C.GL_RGBA, GL33C.GL_UNSIGNED_BYTE, 0L);
        GL33C.glFlush();
        return buffer;
    }

    /** Waits for a buffer's RGBA bytes, and lends them to the reader. */
    void finish(int buffer, Consumer<ByteBuffer> reader) {
        GL33C.glBindBuffer(GL33C.GL_PIXEL_PACK_BUFFER, buffer);
        ByteBuffer pixels = GL33C.glMapBuffer(GL33C.GL_PIXEL_PACK_BUFFER, GL33C.GL_READ_ONLY);
        if (pixels == null) {
            throw new DeviceException("the device returned no pixels");
        }
        reader.accept(pixels);
        if (!GL33C.glUnmapBuffer(GL33C.GL_PIXEL_PACK_BUFFER)) {
            throw new DeviceException("the device lost its memory");
        }
        free.push(buffer);
    }
}
