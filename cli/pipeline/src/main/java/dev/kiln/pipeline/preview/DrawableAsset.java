package dev.kiln.pipeline.preview;

import dev.kiln.Internal;
import dev.kiln.asset.Asset;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.Pixels;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.DrawList;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Tessellator;
import dev.kiln.renderer.Bounds;
import dev.kiln.renderer.Camera;
import dev.kiln.renderer.Look;
import dev.kiln.renderer.Overlay;
import dev.kiln.renderer.Renderer;
import dev.kiln.renderer.Stage;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Skin;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An asset that is ready to be posed and drawn. Only {@link #draw} may be called from several threads at once. */
@Internal
public final class DrawableAsset implements AutoCloseable {
    private final Asset asset;
    private final CompiledRig compiled;
    private final List<Skin> skins;
    private final Tessellator tessellator;
    private final Stage stage;
    private final Style style;

    /**
     * How an asset is drawn.
     *
     * @param debug whether bones, mesh edges and masks are laid over the picture
     * @param warmUpSeconds how long physics runs before the first frame
     */
    public record Style(Look look, boolean debug, double warmUpSeconds) {}

    public DrawableAsset(Asset asset, List<Skin> skins, Style style, Renderer renderer) {
        this.asset = asset;
        this.compiled = CompiledRig.of(asset.rig());
        this.skins = skins;
        this.tessellator = new Tessellator(compiled, asset.textures().atlas());
        this.stage = renderer.stage(asset.textures());
        this.style = style;
    }

    public Asset asset() {
        return asset;
    }

    public CompiledRig compiled() {
        return compiled;
    }

    public List<Skin> skins() {
        return skins;
    }

    /** Empty, or to follow a description: {@code , in hair/red + legs/jeans}. */
    public String describeSkins() {
        return skins.isEmpty() ? "" : skins.stream().map(Skin::name).collect(Collectors.joining(" + ", ", in ", ""));
    }

    public Location location() {
        return Location.of(asset.file());
    }

    /** Null is the setup pose. */
    public PoseSource playing(@Nullable Animation animation) {
        return new PoseSource.Single(compiled, skins, animation, style.warmUpSeconds);
    }

    /** The list changes on the next call. */
    DrawList triangles(Pose pose) {
        return tessellator.draw(pose);
    }

    public FrameSnapshot snapshot(Pose pose) {
        return new FrameSnapshot(triangles(pose).copy(), style.debug ? Overlay.of(compiled, pose) : Overlay.NONE);
    }

    /** The box, grown around all that is visible at these times. */
    public Bounds extend(Bounds start, PoseSource poses, double... times) {
        PoseSource.Playback playback = poses.start();
        Bounds bounds = start;
        for (double seconds : Arrays.stream(times).sorted().toArray()) {
            bounds = stage.extendToVisible(bounds, triangles(playback.at(seconds)));
        }
        return bounds;
    }

    boolean showsAnything(DrawList list) {
        return stage.showsAnything(list);
    }

    public Bounds visibleIn(FrameSnapshot snapshot) {
        return stage.extendToVisible(Bounds.EMPTY, snapshot.list());
    }

    public Pixels draw(FrameSnapshot snapshot, Camera camera) {
        Pixels picture = stage.draw(snapshot.list(), camera, style.look);
        snapshot.overlay().paint(picture, camera);
        return picture;
    }

    /** Whether a picture from {@link #draw} shows only its background. */
    public boolean isBlank(Pixels picture) {
        int background = style.look.blankPixel();
        byte[] rgba = picture.rgba();
        // All pixels are alike if the picture equals itself, shifted by one pixel.
        return picture.get(0, 0) == background && Arrays.equals(rgba, 4, rgba.length, rgba, 0, rgba.length - 4);
    }

    public void warnOfBlank(Diagnostics diagnostics) {
        String others = asset.rig().skins().size() > 1 ? "another skin, " : "";
        diagnostics.add(
                Rule.FRAME_BLANK,
                location(),
                "the picture is blank",
                "Try " + others + "another animation or time, or a viewport that holds the art.");
    }

    @Override
    public void close() {
        stage.close();
    }
}
