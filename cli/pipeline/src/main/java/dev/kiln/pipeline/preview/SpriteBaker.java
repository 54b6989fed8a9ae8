package dev.kiln.pipeline.preview;

import dev.kiln.Internal;
import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.Pixels;
import dev.kiln.io.Limit;
import dev.kiln.json.JsonText;
import dev.kiln.packer.Sprite;
import dev.kiln.renderer.Bounds;
import dev.kiln.renderer.Camera;
import dev.kiln.rig.Animation;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Animations as frames of one size and one origin, which are drawn only when the packer asks for them. */
@Internal
public final class SpriteBaker {
    private final DrawableAsset drawable;
    private final Camera camera;
    private final List<Sprite> sprites = new ArrayList<>();
    private final List<FrameList> lists = new ArrayList<>();
    private final Map<String, CameraOptions.Take> takes = new LinkedHashMap<>();
    private volatile boolean blank = true;

    /** With no animations, the setup pose is baked as one frame. */
    public SpriteBaker(
            DrawableAsset drawable, List<Animation> animations, CameraOptions cameraOptions, FrameTiming timing) {
        this.drawable = drawable;

        for (Animation animation : animations) {
            takes.put(animation.name(), take(drawable.playing(animation), timing, drawable.location()));
        }
        if (takes.isEmpty()) {
            takes.put("setup", take(drawable.playing(null), timing, drawable.location()));
        }
        Limit.FRAMES.check(
                takes.values().stream().mapToLong(it -> it.times().length).sum(), drawable.location());

        this.camera = cameraOptions.orZoom(1).fit(drawable, List.copyOf(takes.values()));
        takes.forEach((name, take) -> add(name, take, timing.fpsFor(take.poses())));
    }

    private static CameraOptions.Take take(PoseSource poses, FrameTiming timing, Location where) {
        return new CameraOptions.Take(poses, timing.times(poses, where));
    }

    private void add(String name, CameraOptions.Take take, double fps) {
        PoseSource.Playback playback = take.poses().start();
        List<String> frames = new ArrayList<>();
        for (double seconds : take.times()) {
            String frame = name + "/" + PictureWriter.numbered(frames.size(), take.times().length);
            frames.add(frame);
            sprites.add(Sprite.of(frame, drawable.asset().file(), () -> draw(playback, seconds)));
        }
        lists.add(new FrameList(name, frames, (float) fps));
    }

    private Pixels draw(PoseSource.Playback playback, double seconds) {
        FrameSnapshot snapshot;
        synchronized (this) {
            snapshot = drawable.snapshot(playback.at(seconds));
        }
        Pixels picture = drawable.draw(snapshot, camera);
        if (blank && !drawable.isBlank(picture)) {
            blank = false;
        }
        return picture;
    }

    /** Refuses frames that cannot fit a page before any is drawn, and says what zoom would do. */
    public void requireFit(double longestSide) {
        if (Math.max(camera.pixelWidth(), camera.pixelHeight()) <= longestSide) {
            return;
        }
        double longest = 0;
        for (CameraOptions.Take take : takes.values()) {
            PoseSource.Playback playback = take.poses().start();
            for (double seconds : Arrays.stream(take.times()).sorted().toArray()) {
                longest = Math.max(
                        longest, longerSideInView(drawable.visibleIn(drawable.snapshot(playback.at(seconds)))));
            }
        }
        if (longest > longestSide) {
            double zoom = camera.pixelWidth() / camera.width() * (longestSide - 2) / longest;
            String advice = new BigDecimal(zoom)
                    .round(new MathContext(2, RoundingMode.DOWN))
                    .toPlainString();
            throw new AssetException(
                    Rule.SPRITE_TOO_LARGE,
                    drawable.location(),
                    "the largest frame is " + Math.round(longest) + " pixels long, and a page takes "
                            + Math.round(longestSide),
                    "Use --zoom " + advice + " or less, or raise --max-size.");
        }
    }

    private double longerSideInView(Bounds box) {
        double across =
                Math.min(camera.pixelX(box.right()), camera.pixelWidth()) - Math.max(camera.pixelX(box.left()), 0);
        double down =
                Math.min(camera.pixelY(box.bottom()), camera.pixelHeight()) - Math.max(camera.pixelY(box.top()), 0);
        return Math.max(across, down);
    }

    /** With {@code pivoted}, each has the world's origin as its pivot. */
    public List<Sprite> sprites(boolean pivoted) {
        Region.Pivot origin = new Region.Pivot(
                (float) (camera.pixelX(0) / camera.pixelWidth()), (float) (camera.pixelY(0) / camera.pixelHeight()));
        return pivoted ? sprites.stream().map(frame -> frame.withPivot(origin)).toList() : sprites;
    }

    public List<FrameList> lists() {
        return lists;
    }

    public Camera camera() {
        return camera;
    }

    /** Whether every frame drawn so far was blank. */
    public boolean isBlank() {
        return blank;
    }

    /** What an engine needs to play the frames, for the atlas formats that have no place for it. */
    public String playbackJson() {
        Map<String, Object> animations = new LinkedHashMap<>();
        lists.forEach(list -> animations.put(list.name(), JsonText.object("fps", list.fps(), "frames", list.frames())));
        return JsonText.pretty(JsonText.object(
                "size", new int[] {camera.pixelWidth(), camera.pixelHeight()},
                "origin", new float[] {(float) camera.pixelX(0), (float) camera.pixelY(0)},
                "viewport", new double[] {camera.x(), camera.y(), camera.width(), camera.height()},
                "animations", animations));
    }
}
