package dev.kiln.cli.command;

import static dev.kiln.pipeline.job.UsageException.require;

import dev.kiln.asset.Asset;
import dev.kiln.image.ImageSize;
import dev.kiln.io.Limit;
import dev.kiln.pipeline.play.NameLookup;
import dev.kiln.pipeline.play.SkinChooser;
import dev.kiln.pipeline.preview.CameraOptions;
import dev.kiln.pipeline.preview.DrawableAsset;
import dev.kiln.pipeline.preview.FrameTiming;
import dev.kiln.pose.Wrap;
import dev.kiln.renderer.Bounds;
import dev.kiln.renderer.Look;
import dev.kiln.renderer.Quality;
import dev.kiln.rig.Skin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code render}, {@code thumbnails} and {@code bake} share. */
final class PictureOptions {

    private static final int MOST_WARM_UP_SECONDS = 600;

    @Option(
            names = "--skin",
            paramLabel = "NAME",
            description = "May be repeated; skins combine. Default: one that shows the character.")
    private List<String> skins = new ArrayList<>();

    @Option(names = "--fps", paramLabel = "N", description = "Default: 30, or a frame-based source's own rate.")
    private @Nullable Double fps;

    @Option(names = "--speed", paramLabel = "FACTOR", description = "2 plays twice as fast. Default: 1.")
    private double speed = 1;

    @Option(names = "--wrap", paramLabel = "MODE", description = "forward, reverse or pingpong. Default: forward.")
    private Wrap wrap = Wrap.FORWARD;

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            description = "Run physics through whole loops for this long first, so that the loop closes.")
    private double warmUp;

    @Option(names = "--size", paramLabel = "WxH", description = "Of each picture, in pixels; one number is a square.")
    private @Nullable String size;

    @Option(names = "--zoom", paramLabel = "FACTOR", description = "Pixels for each world unit, in place of --size.")
    private @Nullable Double zoom;

    @Option(
            names = "--viewport",
            paramLabel = "X,Y,W,H",
            description = "What to show, in world units from the bottom left. Default: all that is visible.")
    private @Nullable String viewport;

    @Option(names = "--background", paramLabel = "COLOUR", description = "#rrggbb or #rrggbbaa. Default: transparent.")
    private String background = "transparent";

    @Option(
            names = "--quality",
            paramLabel = "MODE",
            description = "smooth: antialiased. exact: one bilinear sample a pixel, as engines draw. Default: smooth.")
    private Quality quality = Quality.SMOOTH;

    @Option(names = "--debug", description = "Draw bones, mesh edges and masks over the picture.")
    private boolean debug;

    List<String> skins() {
        return skins;
    }

    /** With none named, whatever skins the character needs to be seen. */
    List<Skin> skinsFor(Asset asset) {
        return skins.isEmpty() ? SkinChooser.ifNeeded(asset.rig()) : NameLookup.skins(asset, skins);
    }

    FrameTiming pacing() {
        require(
                fps == null || fps >= FrameTiming.LEAST_FPS && fps <= FrameTiming.MOST_FPS,
                "--fps must be from 0.01 to " + FrameTiming.MOST_FPS);
        require(speed > 0, "--speed must be above 0; use --wrap reverse to play backwards");
        return new FrameTiming(fps, speed, wrap);
    }

    DrawableAsset.Style style() {
        require(warmUp >= 0 && warmUp <= MOST_WARM_UP_SECONDS, "--warm-up must be from 0 to " + MOST_WARM_UP_SECONDS);
        return new DrawableAsset.Style(new Look(quality, backgroundColor()), debug, warmUp);
    }

    CameraOptions framing() {
        require(size == null || zoom == null, "--size and --zoom cannot both be given");
        require(zoom == null || zoom >= Float.MIN_NORMAL, "--zoom must be above 0");
        return new CameraOptions(
                size == null ? null : parseSize(size), viewport == null ? null : parseViewport(viewport), zoom);
    }

    /** The value of a command's {@code --time}, checked. */
    static @Nullable Double time(@Nullable Double seconds) {
        long most = Limit.ANIMATION_SECONDS.most();
        require(seconds == null || seconds >= 0 && seconds <= most, "--time must be from 0 to " + most);
        return seconds;
    }

    private int backgroundColor() {
        if (background.equalsIgnoreCase("transparent")) {
            return Look.TRANSPARENT;
        }
        String digits = background.replaceFirst("^#", "");
        require(
                digits.matches("\\p{XDigit}{3}|(\\p{XDigit}{2}){3,4}"),
                "--background takes #rrggbb, #rrggbbaa or transparent");
        String wide = digits.length() == 3 ? digits.replaceAll("\\w", "$0$0") : digits;
        return Integer.parseUnsignedInt((wide + "ff").substring(0, 8), 16);
    }

    private static ImageSize parseSize(String text) {
        require(text.matches("\\d{1,9}([xX]\\d{1,9})?"), "--size takes WxH or one number, such as 512x384 or 256");
        String[] sides = text.split("[xX]");
        int width = Integer.parseInt(sides[0]);
        int height = Integer.parseInt(sides[sides.length - 1]);
        require(Math.min(width, height) > 0, "--size must be at least 1x1");
        require(
                Math.max(width, height) <= Limit.IMAGE_SIDE.most()
                        && (long) width * height <= Limit.IMAGE_PIXELS.most(),
                "--size is too large: at most " + Limit.IMAGE_SIDE.most() + " a side, and 16384x16384 pixels in all");
        return new ImageSize(width, height);
    }

    private static Bounds parseViewport(String text) {
        String number = " *[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)? *";
        require(
                text.matches("(" + number + ",){3}" + number),
                "--viewport takes four numbers, as in --viewport=-50,0,100,200");
        double[] parts =
                Arrays.stream(text.split(",")).mapToDouble(Double::parseDouble).toArray();
        Bounds box = new Bounds(parts[0], parts[1], parts[0] + parts[2], parts[1] + parts[3]);
        require(Arrays.stream(parts).allMatch(part -> Float.isFinite((float) part)), "--viewport is too large");
        require(box.width() > 0 && box.height() > 0, "--viewport needs a width and a height above 0");
        return box;
    }
}
