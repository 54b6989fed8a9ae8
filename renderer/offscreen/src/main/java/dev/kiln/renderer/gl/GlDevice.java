package dev.kiln.renderer.gl;

import dev.kiln.Internal;
import dev.kiln.image.Pixels;
import dev.kiln.renderer.scene.Device;
import dev.kiln.renderer.scene.DeviceException;
import dev.kiln.renderer.scene.Scene;
import dev.kiln.renderer.scene.TextureLevel;
import dev.kiln.renderer.scene.Tile;
import dev.kiln.renderer.software.SampleResolver;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL33C;

/** The process's one OpenGL context. It lives on a thread of its own, to which callers hand their tiles in turn. */
@Internal
public final class GlDevice implements Device {
    private static final List<String> CPU_DRIVERS = List.of("llvmpipe", "softpipe", "SwiftShader", "Software");

    private static @Nullable CompletableFuture<GlDevice> shared;

    private final Executor contextThread;
    private final Framebuffer framebuffer;
    private final PixelBuffers pixelBuffers = new PixelBuffers();
    private final String description;
    private final int maxTextureSide;
    private final boolean isGpu;

    private GlDevice(Executor contextThread) {
        EglContext.makeCurrent();
        this.contextThread = contextThread;
        this.framebuffer = new Framebuffer();
        this.description = GL33C.glGetString(GL33C.GL_RENDERER) + ", OpenGL " + GL33C.glGetString(GL33C.GL_VERSION);
        this.isGpu = CPU_DRIVERS.stream().noneMatch(description::contains);
        if (isGpu) {
            // A driver that refuses this shader is then found at the start.
            framebuffer.resolve(new Tile(0, 0, 1, 1), 1);
        }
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
    public boolean isGpu() {
        return isGpu;
    }

    /** Of the devices that EGL lists; none if there is no EGL. */
    public static List<String> names() {
        shared().handle((device, failure) -> device).join();
        return EglContext.deviceNames();
    }

    /** A CPU driver takes longer to resolve samples than the caller's own thread does. */
    @Override
    public void draw(Scene scene, List<Tile> tiles, Pixels picture) {
        if (isGpu()) {
            drawAndResolve(scene, tiles, picture);
            return;
        }
        SampleResolver.resolve(
                tiles,
                scene.samplesPerSide(),
                (tile, samples) -> await(submit(
                        scene,
                        tile,
                        false,
                        bytes -> bytes.order(ByteOrder.LITTLE_ENDIAN)
                                .asIntBuffer()
                                .get(samples, 0, tile.width() * tile.height()))),
                picture);
    }

    void drawAndResolve(Scene scene, List<Tile> tiles, Pixels picture) {
        int side = scene.samplesPerSide();
        CompletableFuture<?> earlier = CompletableFuture.completedFuture(picture);
        for (Tile tile : tiles) {
            CompletableFuture<?> collected = submit(scene, tile, true, bytes -> {
                for (int y = tile.y() / side; y < (tile.y() + tile.height()) / side; y++) {
                    bytes.get(picture.rgba(), 4 * (y * picture.width() + tile.x() / side), 4 * tile.width() / side);
                }
            });
            try {
                await(earlier);
            } catch (DeviceException e) {
                // Nothing may write to the picture once this returns.
                await(collected);
                throw e;
            }
            earlier = collected;
        }
        await(earlier);
    }

    /**
     * Collecting the result joins the end of the queue, so the tiles that wait, of this picture and of other threads'
     * frames, are drawn while it travels.
     */
    private CompletableFuture<?> submit(Scene scene, Tile tile, boolean resolve, Consumer<ByteBuffer> reader) {
        float[] vertices = ShaderProgram.vertices(scene, tile);
        return CompletableFuture.supplyAsync(() -> begin(scene, vertices, tile, resolve), contextThread)
                .thenAcceptAsync(buffer -> pixelBuffers.finish(buffer, reader), contextThread);
    }

    private int begin(Scene scene, float[] vertices, Tile tile, boolean resolve) {
        int side = resolve ? scene.samplesPerSide() : 1;
        framebuffer.draw(scene, vertices, tile);
        if (resolve) {
            framebuffer.resolve(tile, side);
        }
        int buffer = pixelBuffers.begin(tile.width() / side, tile.height() / side);
        int error = GL33C.glGetError();
        if (error != GL33C.GL_NO_ERROR) {
            throw new DeviceException(
                    error == GL33C.GL_OUT_OF_MEMORY
                            ? "the device ran out of memory"
                            : "the device failed with error 0x" + Integer.toHexString(error));
        }
        return buffer;
    }

    private static void await(CompletableFuture<?> work) {
        try {
            work.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error cause) {
                throw cause;
            }
            throw e.getCause() instanceof DeviceException cause ? cause : e;
        }
    }

    @Override
    public void release(List<TextureLevel> textures) {
        contextThread.execute(() -> framebuffer.release(textures));
    }

    /** The driver must not be at work while the process ends. */
    @Override
    public void awaitIdle() {
        CompletableFuture.runAsync(GL33C::glFinish, contextThread).join();
    }
}
