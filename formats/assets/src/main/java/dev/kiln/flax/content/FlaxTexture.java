package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.json.JsonText;
import dev.kiln.rig.Floats;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The content of a Texture or a SpriteAtlas.
 *
 * @param headerSize {@link #LONG_HEADER} or {@link #SHORT_HEADER}
 * @param kind 1 RGB, 2 RGBA, 3 normal map, 4 grey, 5 HDR RGBA, 6 HDR RGB
 * @param mips largest first, without any that are damaged
 * @param sprites null for a plain texture
 */
@Internal
public record FlaxTexture(
        int headerSize,
        int width,
        int height,
        int depth,
        int mipCount,
        int group,
        int format,
        int kind,
        boolean cube,
        boolean srgb,
        boolean neverStream,
        List<ByteSlice> mips,
        @Nullable List<Sprite> sprites)
        implements AssetContent {
    /** The header that every release reads. */
    static final int LONG_HEADER = 40;

    /** The header that Flax writes from 1.2 on. */
    static final int SHORT_HEADER = 36;

    static final int LONGEST_SIDE = 16_384;

    /**
     * A named rectangle.
     *
     * @param area x, y, width and height, as fractions of the texture
     */
    public record Sprite(String name, Floats area) {}

    FlaxTexture withChunks(List<ByteSlice> otherMips, @Nullable List<Sprite> otherSprites) {
        return new FlaxTexture(
                headerSize,
                width,
                height,
                depth,
                mipCount,
                group,
                format,
                kind,
                cube,
                srgb,
                neverStream,
                otherMips,
                otherSprites);
    }

    @Override
    public void describe(Map<String, @Nullable Object> facts) {
        Map<String, @Nullable Object> texture = JsonText.object(
                "headerSize", headerSize,
                "width", width,
                "height", height,
                "mipLevels", mipCount,
                "pixelFormat", format,
                "pixelFormatName", PixelFormat.name(format),
                "formatType", kind);
        if (headerSize == SHORT_HEADER) {
            texture.putAll(JsonText.object("depth", depth, "textureGroup", group));
        }
        texture.putAll(JsonText.object(
                "isCubeMap", cube,
                "isSRGB", srgb,
                "neverStream", neverStream,
                "memoryBytes", mips.stream().mapToLong(ByteSlice::size).sum()));
        facts.put("texture", texture);
        if (sprites != null) {
            facts.put("sprites", sprites.stream().map(this::facts).toList());
        }
    }

    private Map<String, @Nullable Object> facts(Sprite sprite) {
        Floats area = sprite.area();
        return JsonText.object(
                "name", sprite.name(),
                "x", Math.round(area.get(0) * width),
                "y", Math.round(area.get(1) * height),
                "width", Math.round(area.get(2) * width),
                "height", Math.round(area.get(3) * height));
    }
}
