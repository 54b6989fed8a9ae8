package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.container.AssetType;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.container.FileFaults;
import dev.kiln.flax.container.FlaxContainer;
import dev.kiln.flax.container.FlaxInput;
import dev.kiln.flax.container.FlaxOutput;
import dev.kiln.flax.container.Guid;
import dev.kiln.flax.container.StoredAsset;
import dev.kiln.flax.container.TextMask;
import dev.kiln.flax.content.FlaxTexture.Sprite;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Pixels;
import dev.kiln.rig.Floats;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads, checks and writes Texture and SpriteAtlas assets. Their header is the asset's custom data. */
@Internal
public final class TextureCodec {
    private static final int VERSION = 4;
    private static final int MOST_MIPS = 15;
    private static final int SPRITES_SLOT = 15;
    private static final int SPRITES_VERSION = 1;
    private static final int KIND_RGBA = 2;
    private static final float EDGE_SLACK = 1e-4f;

    private TextureCodec() {}

    /** Throws an {@link AssetException} if the header is beyond use. */
    static FlaxTexture read(StoredAsset asset, boolean hasSprites) {
        FlaxTexture header = readHeader(asset.customData());
        List<ByteSlice> mips = new ArrayList<>();
        for (int mip = 0; mip < header.mipCount(); mip++) {
            int level = mip;
            asset.readChunk(mip, "mip " + mip, in -> readMip(in, header, level)).ifPresent(mips::add);
        }
        List<Sprite> sprites = hasSprites
                ? asset.readChunk(SPRITES_SLOT, "the sprites", TextureCodec::readSprites)
                        .orElse(List.of())
                : null;
        return header.withChunks(mips, sprites);
    }

    private static FlaxTexture readHeader(FlaxInput in) {
        int size = in.remaining();
        if (size != FlaxTexture.LONG_HEADER && size != FlaxTexture.SHORT_HEADER) {
            // The size is stored just before the header.
            throw in.stop(
                    Rule.TEXTURE_INVALID,
                    -4,
                    "the texture header has " + size + " bytes, not 36 or 40",
                    FileFaults.DAMAGED);
        }
        boolean isShort = size == FlaxTexture.SHORT_HEADER;
        int width = readWithin(in, FlaxTexture.LONGEST_SIDE, "width");
        int height = readWithin(in, FlaxTexture.LONGEST_SIDE, "height");
        int depth = isShort ? in.i32() : 0;
        int mips = readWithin(in, MOST_MIPS, "mip count");
        int group = isShort ? in.i32() : -1;
        int format = in.i32();
        if (format <= 0) {
            throw in.stop(Rule.TEXTURE_INVALID, in.position() - 4, "the pixel format is " + format, FileFaults.DAMAGED);
        }
        int kind = in.u8();
        int flags = in.u8();
        boolean cube = isShort ? (flags & 1) != 0 : flags != 0;
        boolean neverStream = isShort ? (flags & 4) != 0 : in.bool();
        boolean srgb = isShort ? (flags & 2) != 0 : in.bool();
        return new FlaxTexture(
                size, width, height, depth, mips, group, format, kind, cube, srgb, neverStream, List.of(), null);
    }

    private static int readWithin(FlaxInput in, int most, String field) {
        int value = in.i32();
        if (value < 1 || value > most) {
            throw in.stop(
                    Rule.TEXTURE_INVALID,
                    in.position() - 4,
                    "the texture's " + field + " is " + value + ", and the engine takes 1 to " + most,
                    FileFaults.DAMAGED);
        }
        return value;
    }

    private static ByteSlice readMip(FlaxInput in, FlaxTexture header, int mip) {
        int width = Math.max(1, header.width() >> mip);
        int height = Math.max(1, header.height() >> mip);
        long needed = PixelFormat.imageBytes(header.format(), width, height) * (header.cube() ? 6 : 1);
        if (in.remaining() < needed) {
            throw in.stop(
                    Rule.TEXTURE_INVALID,
                    0,
                    "mip " + mip + " has " + in.remaining() + " bytes, but " + width + " x " + height + " texels of "
                            + PixelFormat.name(header.format()) + " take " + needed,
                    FileFaults.DAMAGED);
        }
        ByteSlice texels = in.view(needed == 0 ? in.remaining() : needed);
        in.expectEnd("mip " + mip);
        return texels;
    }

    private static List<Sprite> readSprites(FlaxInput in) {
        int version = in.i32();
        if (version != SPRITES_VERSION) {
            throw in.stop(
                    Rule.FORMAT_VERSION_UNSUPPORTED,
                    0,
                    "the sprite table's version is " + version + ", and the engine reads " + SPRITES_VERSION,
                    FileFaults.DAMAGED);
        }
        List<Sprite> sprites = in.list(20, "sprites", () -> readSprite(in));
        in.expectEnd("the sprite table");
        return sprites;
    }

    private static Sprite readSprite(FlaxInput in) {
        int start = in.position();
        float[] area = in.floats(4, "a sprite's rectangle");
        String name = in.text16(TextMask.SPRITE);
        if (Math.min(area[0], area[1]) < -EDGE_SLACK
                || Math.max(area[0] + area[2], area[1] + area[3]) > 1 + EDGE_SLACK) {
            in.warn(
                    Rule.REGION_OUT_OF_BOUNDS,
                    start,
                    "the sprite \"" + name + "\" reaches outside the texture",
                    "Move or shrink it in the editor.");
        }
        return new Sprite(name, Floats.of(area));
    }

    /** An uncompressed texture with one mip, in straight alpha; with sprites, a SpriteAtlas. */
    public static FlaxContainer write(
            Guid id, Pixels pixels, FlaxColorSpace colorSpace, @Nullable List<Sprite> sprites) {
        FlaxOutput header = new FlaxOutput().i32(pixels.width()).i32(pixels.height());
        int mipCount = 1;
        boolean cube = false;
        boolean neverStream = true;
        boolean srgb = colorSpace == FlaxColorSpace.LINEAR;
        header.i32(mipCount).i32(srgb ? PixelFormat.SRGB8_4 : PixelFormat.UNORM8_4);
        header.u8(KIND_RGBA).bool(cube).bool(neverStream).bool(srgb);
        header.zeros(FlaxTexture.LONG_HEADER - header.size());

        Map<Integer, ByteSlice> chunks = new TreeMap<>();
        chunks.put(0, ByteSlice.of(pixels.converted(AlphaMode.STRAIGHT).rgba()));
        if (sprites != null) {
            FlaxOutput table = new FlaxOutput().i32(SPRITES_VERSION);
            table.list(sprites, it -> table.floats(it.area().toArray()).text16(it.name(), TextMask.SPRITE));
            chunks.put(SPRITES_SLOT, table.toBytes());
        }
        AssetType type = sprites == null ? AssetType.TEXTURE : AssetType.SPRITE_ATLAS;
        return FlaxContainer.of(id, type.typeName(), VERSION, header.toBytes(), ByteSlice.EMPTY, chunks);
    }
}
