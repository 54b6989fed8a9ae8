package dev.kiln.renderer;

import dev.kiln.Internal;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.Pixels;
import dev.kiln.renderer.gl.GlDevice;
import dev.kiln.renderer.scene.Device;
import dev.kiln.renderer.scene.DeviceException;
import dev.kiln.renderer.scene.Scene;
import dev.kiln.renderer.scene.TextureLevel;
import dev.kiln.renderer.scene.Tile;
import dev.kiln.renderer.software.SoftwareDevice;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Draws pictures for any number of assets and threads. All renderers of a process share one OpenGL context.
 *
 * <pre>{@code
 * try (Renderer renderer = Renderer.open(Backend.AUTO); Stage stage = renderer.stage(asset.textures())) {
 *     Camera camera = Camera.fitting(stage.extendToVisible(Bounds.EMPTY, list), 512, 512, 8);
 *     Pixels picture = stage.draw(list, camera, Look.DEFAULT);
 * }
 * }</pre>
 */
public final class Renderer implements AutoCloseable {
    private static final Device SOFTWARE = new SoftwareDevice();

    private final Backend backend;
    private final @Nullable CompletableFuture<? extends Device> openGl;
    private volatile @Nullable String deviceError;

    Renderer(Backend backend, @Nullable CompletableFuture<? extends Device> openGl) {
        this.backend = backend;
        this.openGl = openGl;
    }

    /**
     * Returns at once, and starts OpenGL in the background while the caller loads its assets. With {@link Backend#GL}
     * and no OpenGL, whatever first needs it throws an {@link OpenGlUnavailableException}.
     */
    public static Renderer open(Backend backend) {
        return new Renderer(backend, backend == Backend.SOFTWARE ? null : GlDevice.shared());
    }

    /** A place to draw one asset. */
    public Stage stage(Textures textures) {
        return new Stage(this, textures);
    }

    /** Why OpenGL was wanted but is not there, or has failed; empty if it works, or was not wanted. */
    public Optional<String> openGlProblem() {
        try {
            if (openGl != null) {
                openGl.join();
            }
            return Optional.ofNullable(deviceError);
        } catch (CompletionException e) {
            if (e.getCause() instanceof UnsupportedOperationException missing) {
                return Optional.of(String.valueOf(missing.getMessage()));
            }
            throw e;
        }
    }

    /** For a person: the device that draws. */
    public String description() {
        return device().description();
    }

    /** Whether a GPU draws, and not the CPU. */
    @Internal
    public boolean isGpu() {
        return device().isGpu();
    }

    /** The OpenGL devices that {@code KILN_GL_DEVICE} chooses among, by their number from 0. */
    @Internal
    public List<String> openGlDevices() {
        return openGl == null ? List.of() : GlDevice.names();
    }

    /** The longest side of a page that the device takes. Pictures of any size are drawn in tiles. */
    public int maxPageSide() {
        return device().maxTextureSide();
    }

    private Device device() {
        Optional<String> problem = openGlProblem();
        if (problem.isPresent() && backend == Backend.GL) {
            throw new OpenGlUnavailableException(problem.get());
        }
        return openGl == null || problem.isPresent() ? SOFTWARE : openGl.join();
    }

    /** After a device error, this picture and all later ones are drawn in software, where that is allowed. */
    void draw(Scene scene, List<Tile> tiles, Pixels picture, Location asset) {
        try {
            deviceFor(scene, asset).draw(scene, tiles, picture);
        } catch (DeviceException e) {
            deviceError = e.getMessage();
            device().draw(scene, tiles, picture);
        }
    }

    /** A texture that is too large for OpenGL is drawn in software, where that is allowed. */
    private Device deviceFor(Scene scene, Location asset) {
        int side = 0;
        for (Scene.Run run : scene.runs()) {
            side = Math.max(side, Math.max(run.texture().width(), run.texture().height()));
        }
        if (side > maxPageSide() && backend == Backend.GL) {
            throw new AssetException(
                    Rule.LIMIT_EXCEEDED,
                    asset,
                    "a page is " + side + " pixels long, and this OpenGL device takes " + maxPageSide(),
                    "Use the software renderer, or smaller pages.");
        }
        return side > maxPageSide() ? SOFTWARE : device();
    }

    void release(List<TextureLevel> textures) {
        if (openGl != null && openGl.isDone() && !openGl.isCompletedExceptionally()) {
            openGl.join().release(textures);
        }
    }

    @Override
    public void close() {
        if (openGl != null && (openGlProblem().isEmpty() || deviceError != null)) {
            openGl.join().awaitIdle();
        }
    }
}
