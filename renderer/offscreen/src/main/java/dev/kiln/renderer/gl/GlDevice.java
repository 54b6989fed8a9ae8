package dev.kiln.renderer.gl;

import dev.kiln.Internal;
import dev.kiln.renderer.scene.Device;
import dev.kiln.renderer.scene.Scene;
import dev.kiln.renderer.scene.TextureLevel;
import dev.kiln.renderer.scene.Tile;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL33C;

/** The process's one OpenGL context. It lives on a thread of its own, to which callers hand their tiles in turn. */
@Internal
public final class GlDevice implements Device {
    private static @Nullable CompletableFuture<GlDevice> shared;

    private final Executor contextThread;
    private final Framebuffer framebuffer;
    private final String description;
    private final int maxTextureSide;

    private GlDevice(Executor contextThread) {
        EglContext.makeCurrent();
        this.contextThread = contextThread;
        this.framebuffer = new Framebuffer();
        this.description = GL33C.glGetString(GL33C.GL_RENDERER) + ", OpenGL " + GL33C.glGetString(GL33C.GL_VERSION);
        this.maxTextureSide = GL33C.glGetInteger(GL33C.GL_MAX_TEXTURE_SIZE);
    }

    /** The first call starts making the context, which fails with an {@link UnsupportedOperationException}. */
    public static synchronized CompletableFuture<GlDevice> shared() {
        if (shared == null) {
            Executor thread = Executors.newSingleThreadExecutor(GlDevice::daemon);
            shared = CompletableFuture.supplyAsync(() -> create(thread), thread);
        }
        return shared;
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "kiln-opengl");
        thread.setDaemon(true);
        return thread;
    }

    private static GlDevice create(Executor thread) {
        try {
            return new GlDevice(thread);
        } catch (LinkageError | IllegalStateException e) {
            throw new UnsupportedOperationException("OpenGL cannot be loaded: " + e.getMessage());
        }
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public int maxTextureSide() {
        return maxTextureSide;
    }

    @Override
    public void draw(Scene scene, Tile tile, int[] samples) {
        float[] vertices = ShaderProgram.vertices(scene, tile);
        int error;
        try {
            error = CompletableFuture.supplyAsync(() -> framebuffer.draw(scene, vertices, tile, samples), contextThread)
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error cause) {
                throw cause;
            }
            throw e;
        }
        if (error == GL33C.GL_OUT_OF_MEMORY) {
            throw new OutOfMemoryError("the OpenGL device is out of memory");
        }
        if (error != GL33C.GL_NO_ERROR) {
            throw new IllegalStateException("OpenGL error 0x" + Integer.toHexString(error));
        }
    }

    /** Frees the copies that the driver holds. */
    public void release(List<TextureLevel> textures) {
        contextThread.execute(() -> framebuffer.release(textures));
    }

    /** Waits for all that was handed to the driver, which must not be at work while the process ends. */
    public void awaitIdle() {
        CompletableFuture.runAsync(GL33C::glFinish, contextThread).join();
    }
}
