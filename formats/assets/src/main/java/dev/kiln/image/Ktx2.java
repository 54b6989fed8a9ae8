package dev.kiln.image;

import dev.kiln.Internal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.libc.LibCStdlib;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxBasisParams;
import org.lwjgl.util.ktx.ktxTexture;
import org.lwjgl.util.ktx.ktxTexture2;
import org.lwjgl.util.ktx.ktxTextureCreateInfo;

/**
 * Encodes and decodes KTX2 through libktx. Each call runs on the calling thread alone, since the encoder's own threads
 * would change the bytes. A picture's {@code levels} are its mipmaps from the largest down, or the picture alone.
 */
@Internal
public final class Ktx2 {
    /** In pixels. WebGL takes only textures whose sides are whole blocks. */
    public static final int BLOCK = 4;

    static final int VK_FORMAT_R8G8B8A8_SRGB = 43;

    private static final int ZSTD_LEVEL = 18;

    private static boolean ready;

    private Ktx2() {}

    /** A side's length, rounded up to whole blocks. */
    public static int inWholeBlocks(int side) {
        return (side + BLOCK - 1) / BLOCK * BLOCK;
    }

    /** The quality is from 1 on. Throws {@link EncoderUnavailableException}. */
    public static byte[] etc1s(List<Pixels> levels, int quality, Effort effort) {
        loadEncoder();
        return encode(
                levels,
                settings -> settings.codec(KTX.KTX_BASIS_CODEC_ETC1S)
                        .qualityLevel(quality)
                        .etc1sCompressionLevel(effort.ordinal()));
    }

    /**
     * Throws {@link EncoderUnavailableException}.
     *
     * @param level from 0 to 4, each slower and better than the one before
     * @param lambda how much quality is given up for a smaller file: none at 0, and much at 10
     */
    public static byte[] uastc(List<Pixels> levels, int level, float lambda) {
        loadEncoder();
        return encode(
                levels,
                settings -> settings.codec(KTX.KTX_BASIS_CODEC_UASTC_LDR_4x4)
                        .uastcFlags(level)
                        .uastcRDO(lambda > 0)
                        .uastcRDOQualityScalar(lambda)
                        .uastcRDONoMultithreading(true));
    }

    private static void loadEncoder() {
        try {
            load();
        } catch (LinkageError | IllegalStateException e) {
            throw new EncoderUnavailableException("libktx cannot be loaded on this system; choose another format", e);
        }
    }

    /** libktx fills its tables on first use, with no lock. So one thread uses it first, on a single block. */
    static synchronized void load() {
        if (!ready) {
            Lwjgl.configure();
            ImageSize size = new ImageSize(BLOCK, BLOCK);
            List<Pixels> block = List.of(new Pixels(BLOCK, BLOCK, AlphaMode.STRAIGHT));
            ready = decode(encode(block, settings -> settings.codec(KTX.KTX_BASIS_CODEC_UASTC_LDR_4x4)), size)
                    .isPresent();
        }
    }

    private static byte[] encode(List<Pixels> levels, Consumer<ktxBasisParams> choose) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            ktxTextureCreateInfo shape = ktxTextureCreateInfo
                    .calloc(stack)
                    .vkFormat(VK_FORMAT_R8G8B8A8_SRGB)
                    .baseWidth(levels.get(0).width())
                    .baseHeight(levels.get(0).height())
                    .baseDepth(1)
                    .numDimensions(2)
                    .numLevels(levels.size())
                    .numLayers(1)
                    .numFaces(1);
            PointerBuffer pointer = stack.mallocPointer(1);
            check(KTX.ktxTexture2_Create(shape, KTX.KTX_TEXTURE_CREATE_ALLOC_STORAGE, pointer));
            ktxTexture2 texture = ktxTexture2.create(pointer.get(0));
            try {
                for (int level = 0; level < levels.size(); level++) {
                    byte[] rgba = levels.get(level).rgba();
                    levelData(texture, level, rgba.length).put(rgba);
                }
                ByteBuffer writer = stack.bytes((PageMark.WRITER + "\0").getBytes(StandardCharsets.US_ASCII));
                check(KTX.nktxHashList_AddKVPair(
                        texture.address() + ktxTexture2.KVDATAHEAD,
                        MemoryUtil.memAddress(stack.ASCII("KTXwriter")),
                        writer.remaining(),
                        MemoryUtil.memAddress(writer)));
                ktxBasisParams settings = ktxBasisParams
                        .calloc(stack)
                        .structSize(ktxBasisParams.SIZEOF)
                        .threadCount(1);
                choose.accept(settings);
                check(KTX.ktxTexture2_CompressBasisEx(texture, settings));
                if (settings.codec() != KTX.KTX_BASIS_CODEC_ETC1S) {
                    check(KTX.ktxTexture2_DeflateZstd(texture, ZSTD_LEVEL));
                }
                return fileOf(texture, stack);
            } finally {
                KTX.ktxTexture2_Destroy(texture);
            }
        }
    }

    private static byte[] fileOf(ktxTexture2 texture, MemoryStack stack) {
        PointerBuffer start = stack.mallocPointer(1);
        PointerBuffer length = stack.mallocPointer(1);
        check(KTX.ktxTexture2_WriteToMemory(texture, start, length));
        try {
            byte[] file = new byte[Math.toIntExact(length.get(0))];
            MemoryUtil.memByteBuffer(start.get(0), file.length).get(file);
            return file;
        } finally {
            LibCStdlib.nfree(start.get(0));
        }
    }

    /** The largest level of a file that {@link Ktx2Decoder} has checked; empty if its data is damaged. */
    static Optional<Pixels> decode(byte[] file, ImageSize size) {
        ByteBuffer bytes = MemoryUtil.memAlloc(file.length).put(file).flip();
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer pointer = stack.mallocPointer(1);
            if (KTX.ktxTexture2_CreateFromMemory(bytes, KTX.KTX_TEXTURE_CREATE_LOAD_IMAGE_DATA_BIT, pointer)
                    != KTX.KTX_SUCCESS) {
                return Optional.empty();
            }
            ktxTexture2 texture = ktxTexture2.create(pointer.get(0));
            try {
                if (KTX.ktxTexture2_NeedsTranscoding(texture)
                        && KTX.ktxTexture2_TranscodeBasis(texture, KTX.KTX_TTF_RGBA32, 0) != KTX.KTX_SUCCESS) {
                    return Optional.empty();
                }
                Pixels pixels = new Pixels(size.width(), size.height(), AlphaMode.STRAIGHT);
                ByteBuffer data = levelData(texture, 0, pixels.rgba().length);
                if (data.remaining() < pixels.rgba().length) {
                    return Optional.empty();
                }
                data.get(pixels.rgba());
                return Optional.of(pixels);
            } finally {
                KTX.ktxTexture2_Destroy(texture);
            }
        } finally {
            MemoryUtil.memFree(bytes);
        }
    }

    /** A level's memory, or as much of it as the texture has. */
    private static ByteBuffer levelData(ktxTexture2 texture, int level, int length) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer offset = stack.mallocPointer(1);
            check(KTX.ktxTexture2_GetImageOffset(texture, level, 0, 0, offset));
            ByteBuffer all = Objects.requireNonNull(KTX.ktxTexture_GetData(ktxTexture.create(texture.address())));
            int start = (int) Math.min(offset.get(0), all.limit());
            return all.slice(start, Math.min(length, all.limit() - start));
        }
    }

    private static void check(int result) {
        if (result == KTX.KTX_OUT_OF_MEMORY) {
            throw new OutOfMemoryError("libktx");
        }
        if (result != KTX.KTX_SUCCESS) {
            throw new IllegalStateException("libktx failed: " + KTX.ktxErrorString(result));
        }
    }
}
