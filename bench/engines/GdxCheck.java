import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.g2d.TextureAtlas.TextureAtlasData;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import javax.imageio.ImageIO;

/** Usage: GdxCheck ATLAS SPRITES. Rebuilds each sprite from what libGDX parsed, and compares it with its source. */
final class GdxCheck {
    public static void main(String[] args) throws IOException {
        FileHandle file = new FileHandle(args[0]);
        TextureAtlasData atlas = new TextureAtlasData(file, file.parent(), false);
        Map<TextureAtlasData.Page, BufferedImage> pages = new HashMap<>();
        for (TextureAtlasData.Page page : atlas.getPages()) {
            pages.put(page, ImageIO.read(page.textureFile.file()));
        }
        int trimmed = 0;
        int rotated = 0;
        int patches = 0;
        int worst = 0;
        int wrong = 0;
        for (TextureAtlasData.Region region : atlas.getRegions()) {
            boolean patch = region.findValue("split") != null;
            BufferedImage source = ImageIO.read(new File(args[1], region.name + (patch ? ".9.png" : ".png")));
            if (patch) {
                source = source.getSubimage(1, 1, source.getWidth() - 2, source.getHeight() - 2);
            }
            int difference = difference(source, rebuilt(region, pages.get(region.page)));
            worst = Math.max(worst, difference);
            wrong += difference > 0 ? 1 : 0;
            trimmed += region.width != region.originalWidth || region.height != region.originalHeight ? 1 : 0;
            rotated += region.rotate ? 1 : 0;
            patches += patch ? 1 : 0;
        }
        System.out.printf(
                "| %d | %d | %d | %d | %d | %d |%n", atlas.getRegions().size, trimmed, rotated, patches, worst, wrong);
        System.exit(wrong == 0 ? 0 : 1);
    }

    /** libGDX stores a rotated sprite turned anticlockwise, and measures its offset from the bottom. */
    private static BufferedImage rebuilt(TextureAtlasData.Region region, BufferedImage page) {
        BufferedImage sprite =
                new BufferedImage(region.originalWidth, region.originalHeight, BufferedImage.TYPE_INT_ARGB);
        int top = region.originalHeight - region.height - (int) region.offsetY;
        for (int y = 0; y < region.height; y++) {
            for (int x = 0; x < region.width; x++) {
                int color = region.rotate
                        ? page.getRGB(region.left + y, region.top + region.width - 1 - x)
                        : page.getRGB(region.left + x, region.top + y);
                sprite.setRGB((int) region.offsetX + x, top + y, color);
            }
        }
        return sprite;
    }

    private static int difference(BufferedImage a, BufferedImage b) {
        if (a.getWidth() != b.getWidth() || a.getHeight() != b.getHeight()) {
            return 255;
        }
        int worst = 0;
        for (int y = 0; y < a.getHeight(); y++) {
            for (int x = 0; x < a.getWidth(); x++) {
                int first = a.getRGB(x, y);
                int second = b.getRGB(x, y);
                for (int shift = 0; shift < 32 && (first | second) >>> 24 != 0; shift += 8) {
                    worst = Math.max(worst, Math.abs((first >> shift & 0xff) - (second >> shift & 0xff)));
                }
            }
        }
        return worst;
    }
}
