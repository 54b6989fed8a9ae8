package dev.kiln.pipeline.diff;

import dev.kiln.asset.Asset;
import dev.kiln.compare.PoseComparison.Take;
import dev.kiln.diff.ChangeView;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Pixels;
import dev.kiln.image.Resampler;
import dev.kiln.pipeline.play.SkinChooser;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.DrawList;
import dev.kiln.pose.Sampler;
import dev.kiln.pose.Tessellator;
import dev.kiln.renderer.Bounds;
import dev.kiln.renderer.Camera;
import dev.kiln.renderer.Look;
import dev.kiln.renderer.Quality;
import dev.kiln.renderer.Stage;
import dev.kiln.renderer.movie.Movie;
import dev.kiln.renderer.movie.MovieWriter;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Skin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A small GIF of one change. What moves plays side by side, old on the left; what stands still alternates in place. */
final class ChangeGif {
    private static final int SIDE = 256;
    private static final int MARGIN = 8;
    private static final double FPS = 20;
    private static final double MOST_SECONDS = 3;
    private static final double ALTERNATIONS_A_SECOND = 1.25;

    /** Opaque, as a GIF has no partial alpha, and grey, so that both additive and multiply show. */
    private static final Look LOOK = new Look(Quality.SMOOTH, 0x808080ff);

    final byte[] bytes;

    /** Around all that either version shows, in world units; empty for images. */
    final Bounds bounds;

    private ChangeGif(byte[] bytes, Bounds bounds) {
        this.bytes = bytes;
        this.bounds = bounds;
    }

    /** One version of an asset, with the stage that holds its pages. */
    record StagedRig(Asset asset, CompiledRig compiled, Stage stage) {
        /** The take's skins, or else those that show a whole character. */
        List<Skin> skinsFor(Take take) {
            return take.skins().isEmpty()
                    ? SkinChooser.ifNeeded(asset.rig())
                    : take.skins().stream()
                            .flatMap(name -> asset.rig().skin(name).stream())
                            .toList();
        }

        double durationOf(Take take) {
            Animation animation = take.animationIn(asset.rig());
            return animation == null ? 0 : animation.duration();
        }

        private List<DrawList> frames(Take take, double[] times) {
            Sampler sampler = new Sampler(compiled, skinsFor(take));
            Tessellator tessellator = new Tessellator(compiled, asset.textures().atlas());
            Animation animation = take.animationIn(asset.rig());
            return Arrays.stream(times)
                    .mapToObj(seconds ->
                            tessellator.draw(sampler.at(animation, seconds)).copy())
                    .toList();
        }
    }

    /** A rig that is null, or has no take in the view, leaves its place empty. */
    static ChangeGif ofRigs(@Nullable StagedRig before, @Nullable StagedRig after, ChangeView view) {
        List<@Nullable StagedRig> rigs =
                Arrays.asList(view.before() == null ? null : before, view.after() == null ? null : after);
        List<@Nullable Take> takes = Arrays.asList(view.before(), view.after());
        double duration = 0;
        for (int side = 0; side < 2; side++) {
            StagedRig rig = rigs.get(side);
            duration = Math.max(duration, rig == null ? 0 : rig.durationOf(Objects.requireNonNull(takes.get(side))));
        }
        double length = Math.min(duration, MOST_SECONDS);
        double start = Math.max(0, Math.min(view.seconds() - length / 2, duration - length));
        int count = Math.max(1, (int) Math.round(length * FPS));
        double[] times = IntStream.range(0, count)
                .mapToDouble(frame -> start + frame / FPS)
                .toArray();
        // The frame nearest to the largest difference shows exactly that moment.
        times[(int) Math.max(0, Math.min(count - 1, Math.round((view.seconds() - start) * FPS)))] = view.seconds();
        List<List<DrawList>> lists = new ArrayList<>();
        Bounds bounds = Bounds.EMPTY;
        for (int side = 0; side < 2; side++) {
            StagedRig rig = rigs.get(side);
            lists.add(rig == null ? List.of() : rig.frames(Objects.requireNonNull(takes.get(side)), times));
            for (DrawList list : lists.get(side)) {
                bounds = Objects.requireNonNull(rig).stage.extendToVisible(bounds, list);
            }
        }
        Camera camera = Camera.fitting(bounds, SIDE, SIDE, MARGIN);
        BiFunction<Integer, Integer, Pixels> draw = (side, frame) -> {
            StagedRig rig = rigs.get(side);
            return rig == null ? blank() : rig.stage.draw(lists.get(side).get(frame), camera, LOOK);
        };
        byte[] bytes = count == 1
                ? encode(new Movie(SIDE, SIDE, 2, ALTERNATIONS_A_SECOND, true), side -> draw.apply(side, 0))
                : encode(
                        new Movie(2 * SIDE + 1, SIDE, count, FPS, true),
                        frame -> sideBySide(draw.apply(0, frame), draw.apply(1, frame)));
        return new ChangeGif(bytes, bounds);
    }

    static ChangeGif ofImages(@Nullable Pixels before, @Nullable Pixels after) {
        int longest = Stream.of(before, after)
                .filter(Objects::nonNull)
                .mapToInt(it -> Math.max(it.width(), it.height()))
                .max()
                .orElse(1);
        double scale = (double) (SIDE - 2 * MARGIN) / longest;
        Movie movie = new Movie(SIDE, SIDE, 2, ALTERNATIONS_A_SECOND, true);
        return new ChangeGif(
                encode(movie, side -> centred(side == 0 ? before : after, scale < 1 ? scale : Math.floor(scale))),
                Bounds.EMPTY);
    }

    /** A small image is enlarged by whole pixels, so that a single changed one shows. */
    private static Pixels centred(@Nullable Pixels image, double scale) {
        Pixels picture = blank();
        if (image == null) {
            return picture;
        }
        int width = Math.max(1, (int) (image.width() * scale));
        int height = Math.max(1, (int) (image.height() * scale));
        Pixels source = (scale < 1 ? Resampler.resize(image, width, height) : image).converted(AlphaMode.PREMULTIPLIED);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int color = source.get(x * source.width() / width, y * source.height() / height);
                int grey = (LOOK.background() >>> 24) * (255 - (color & 255)) / 255;
                picture.set(x + (SIDE - width) / 2, y + (SIDE - height) / 2, (color | 255) + grey * 0x01010100);
            }
        }
        return picture;
    }

    private static Pixels blank() {
        Pixels picture = new Pixels(SIDE, SIDE, AlphaMode.STRAIGHT);
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            picture.set(pixel % SIDE, pixel / SIDE, LOOK.background());
        }
        return picture;
    }

    /** The clear column between them is the divider. */
    private static Pixels sideBySide(Pixels left, Pixels right) {
        Pixels both = new Pixels(2 * SIDE + 1, SIDE, AlphaMode.STRAIGHT);
        both.paste(left, 0, 0, SIDE, SIDE, 0, 0);
        both.paste(right, 0, 0, SIDE, SIDE, SIDE + 1, 0);
        return both;
    }

    private static byte[] encode(Movie movie, IntFunction<Pixels> frames) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (MovieWriter writer = MovieWriter.gif(movie, bytes)) {
            for (int frame = 0; frame < movie.frameCount(); frame++) {
                writer.append(writer.encode(frame, frames.apply(frame)));
            }
            writer.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
