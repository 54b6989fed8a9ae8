import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.g2d.Animation;
import com.badlogic.gdx.graphics.g2d.NinePatch;
import com.badlogic.gdx.graphics.g2d.Sprite;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.glutils.FrameBuffer;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.ScreenUtils;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/**
 * Usage: GdxCheck ATLAS SPRITES PICTURE. Has libGDX draw on grey every sprite, every nine-patch stretched and every
 * animation frame by frame, compares each with its source file, and saves all that was drawn as PICTURE.
 */
final class GdxCheck extends ApplicationAdapter {
    private static final Pattern FRAME = Pattern.compile("(.+?)[-_ ./]?(\\d+)");
    private static final int BLACK = 0xff000000;
    private static final int GREY = 128;
    private static final int STRETCH = 3;
    private static final float FRAME_SECONDS = 0.1f;
    private static final int SHEET_WIDTH = 2400;

    /** Premultiplying and blending each round once. */
    private static final int TOLERANCE = 2;

    private final FileHandle atlasFile;
    private final Path sources;
    private final File sheet;
    private final List<BufferedImage> drawn = new ArrayList<>();
    private final List<Integer> differences = new ArrayList<>();
    private TextureAtlas atlas;
    private SpriteBatch batch;
    private int patches;
    private int played;

    private GdxCheck(String[] args) {
        atlasFile = new FileHandle(args[0]);
        sources = Path.of(args[1]);
        sheet = new File(args[2]);
    }

    public static void main(String[] args) {
        Lwjgl3ApplicationConfiguration config = new Lwjgl3ApplicationConfiguration();
        config.disableAudio(true);
        config.setInitialVisible(false);
        GdxCheck check = new GdxCheck(args);
        new Lwjgl3Application(check, config);
        System.exit(check.report() ? 0 : 1);
    }

    @Override
    public void create() {
        TextureAtlas.TextureAtlasData data = new TextureAtlas.TextureAtlasData(atlasFile, atlasFile.parent(), false);
        atlas = new TextureAtlas(data);
        batch = new SpriteBatch();
        if (data.getPages().first().pma) {
            // What "pack --premultiply" tells the user to do.
            batch.setBlendFunction(GL20.GL_ONE, GL20.GL_ONE_MINUS_SRC_ALPHA);
        }
        try (Stream<Path> files = Files.walk(sources)) {
            drawAll(files.filter(file -> file.toString().endsWith(".png"))
                    .sorted()
                    .toList());
            ImageIO.write(contactSheet(), "png", sheet);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Gdx.app.exit();
    }

    private void drawAll(List<Path> files) throws IOException {
        Map<String, SortedMap<Integer, BufferedImage>> animations = new TreeMap<>();
        for (Path file : files) {
            String name = sources.relativize(file).toString().replaceFirst("(\\.9)?\\.png$", "");
            BufferedImage source = ImageIO.read(file.toFile());
            TextureAtlas.AtlasRegion region = atlas.findRegion(name);
            Matcher frame = FRAME.matcher(name);
            if (file.toString().endsWith(".9.png")) {
                drawStretched(atlas.createPatch(name), source);
            } else if (region != null && region.index < 0) {
                Sprite sprite = atlas.createSprite(name);
                compare(source, () -> sprite.draw(batch));
            } else if (frame.matches()) {
                animations
                        .computeIfAbsent(frame.group(1), key -> new TreeMap<>())
                        .put(Integer.valueOf(frame.group(2)), source);
            } else {
                throw new IllegalStateException("libGDX finds no region " + name);
            }
        }
        animations.forEach((name, frames) -> play(name, List.copyOf(frames.values())));
    }

    private void play(String name, List<BufferedImage> frames) {
        Animation<Object> animation = new Animation<>(FRAME_SECONDS, atlas.createSprites(name));
        for (int i = 0; i < frames.size(); i++) {
            Sprite shown = (Sprite) animation.getKeyFrame((i + 0.5f) * FRAME_SECONDS, true);
            compare(frames.get(i), () -> shown.draw(batch));
            played++;
        }
    }

    private void drawStretched(NinePatch patch, BufferedImage framed) {
        int[] columns = stretched(framed.getWidth(), x -> framed.getRGB(x, 0) == BLACK);
        int[] rows = stretched(framed.getHeight(), y -> framed.getRGB(0, y) == BLACK);
        BufferedImage expected = new BufferedImage(columns.length, rows.length, BufferedImage.TYPE_INT_ARGB);
        for (int y = 0; y < rows.length; y++) {
            for (int x = 0; x < columns.length; x++) {
                expected.setRGB(x, y, framed.getRGB(columns[x], rows[y]));
            }
        }
        compare(expected, () -> patch.draw(batch, 0, 0, columns.length, rows.length));
        patches++;
    }

    /** The source line for each line of the result. Those in a guide's first run, or all with no guide, repeat. */
    private static int[] stretched(int framedLength, IntPredicate marked) {
        int last = framedLength - 1;
        int start = IntStream.range(1, last).filter(marked).findFirst().orElse(1);
        int end = marked.test(start)
                ? IntStream.range(start, last)
                        .filter(marked.negate())
                        .findFirst()
                        .orElse(last)
                : last;
        return IntStream.range(1, last)
                .flatMap(line -> IntStream.generate(() -> line).limit(line >= start && line < end ? STRETCH : 1))
                .toArray();
    }

    private void compare(BufferedImage source, Runnable drawing) {
        BufferedImage picture = capture(source.getWidth(), source.getHeight(), drawing);
        int worst = 0;
        for (int y = 0; y < source.getHeight(); y++) {
            for (int x = 0; x < source.getWidth(); x++) {
                int color = source.getRGB(x, y);
                float alpha = (color >>> 24) / 255f;
                for (int shift = 0; shift < 24; shift += 8) {
                    int expected = Math.round((color >> shift & 0xff) * alpha + GREY * (1 - alpha));
                    worst = Math.max(worst, Math.abs(expected - (picture.getRGB(x, y) >> shift & 0xff)));
                }
            }
        }
        drawn.add(picture);
        differences.add(worst);
    }

    private BufferedImage capture(int width, int height, Runnable drawing) {
        FrameBuffer buffer = new FrameBuffer(Pixmap.Format.RGBA8888, width, height, false);
        buffer.begin();
        ScreenUtils.clear(GREY / 255f, GREY / 255f, GREY / 255f, 1);
        batch.setProjectionMatrix(new Matrix4().setToOrtho2D(0, 0, width, height));
        batch.begin();
        drawing.run();
        batch.end();
        Pixmap pixels = Pixmap.createFromFrameBuffer(0, 0, width, height);
        buffer.end();
        buffer.dispose();
        BufferedImage picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                picture.setRGB(x, height - 1 - y, pixels.getPixel(x, y) >>> 8);
            }
        }
        pixels.dispose();
        return picture;
    }

    private BufferedImage contactSheet() {
        List<int[]> places = new ArrayList<>();
        int x = 0;
        int y = 0;
        int bottom = 0;
        for (BufferedImage picture : drawn) {
            if (x + picture.getWidth() > SHEET_WIDTH) {
                x = 0;
                y = bottom;
            }
            places.add(new int[] {x, y});
            x += picture.getWidth() + 2;
            bottom = Math.max(bottom, y + picture.getHeight() + 2);
        }
        BufferedImage all = new BufferedImage(SHEET_WIDTH, bottom, BufferedImage.TYPE_INT_RGB);
        for (int i = 0; i < drawn.size(); i++) {
            all.getRaster()
                    .setRect(places.get(i)[0], places.get(i)[1], drawn.get(i).getRaster());
        }
        return all;
    }

    private boolean report() {
        List<TextureAtlas.AtlasRegion> regions = new ArrayList<>();
        atlas.getRegions().forEach(regions::add);
        long trimmed = regions.stream()
                .filter(it -> it.packedWidth * it.packedHeight != it.originalWidth * it.originalHeight)
                .count();
        long rotated = regions.stream().filter(it -> it.rotate).count();
        int worst = differences.stream().max(Integer::compare).orElseThrow();
        long wrong = differences.stream().filter(it -> it > TOLERANCE).count();
        System.out.printf(
                "| %d | %d | %d | %d | %d | %d | %d |%n",
                drawn.size(), trimmed, rotated, patches, played, worst, wrong);
        return wrong == 0;
    }
}
