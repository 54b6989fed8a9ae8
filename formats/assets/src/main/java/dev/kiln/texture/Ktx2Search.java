package dev.kiln.texture;

import dev.kiln.image.AlphaMode;
import dev.kiln.image.Bleed;
import dev.kiln.image.Effort;
import dev.kiln.image.Ktx2;
import dev.kiln.image.Ktx2Codec;
import dev.kiln.image.Pixels;
import dev.kiln.image.Resampler;
import dev.kiln.io.Decimals;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Encodes a page as KTX2, always with straight alpha, since PixiJS takes every KTX2 for straight. */
final class Ktx2Search {
    /** From the best quality down. One trial takes seconds, so the steps are coarse. */
    private static final int[] ETC1S_QUALITIES = {
        255, 240, 224, 208, 192, 176, 160, 144, 128, 112, 96, 80, 64, 40, 20, 1
    };

    private static final float[] UASTC_LAMBDAS = {0, 0.25f, 0.5f, 1, 2, 3, 5, 10};

    /** The level that is tried last for a floor. The one above it takes minutes, and gains a tenth of a dB. */
    private static final int SLOW_UASTC_LEVEL = 3;

    private final List<Pixels> levels = new ArrayList<>();
    private final PageError error;
    private final Effort effort;

    Ktx2Search(Pixels page, boolean mipmaps, Effort effort) {
        this.effort = effort;
        error = new PageError(page);
        Pixels level = page.converted(AlphaMode.STRAIGHT);
        if (page.alpha() == AlphaMode.PREMULTIPLIED) {
            Bleed.spread(level);
        }
        levels.add(level);
        while (mipmaps && level.width() * level.height() > 1) {
            level = Resampler.resize(level, Math.max(1, level.width() / 2), Math.max(1, level.height() / 2));
            Bleed.spread(level);
            levels.add(level);
        }
    }

    /** With no codec it is UASTC, whose loss is hard to see. */
    PageTrial best(@Nullable Ktx2Codec codec) {
        return codec == Ktx2Codec.ETC1S ? etc1s(0) : uastc(uastcLevel(), 0);
    }

    /** The smallest file that meets the floor, or else the one that comes nearest. */
    PageTrial smallest(@Nullable Ktx2Codec codec, double floor) {
        if (codec != Ktx2Codec.UASTC) {
            PageTrial small = lastToMeet(floor, ETC1S_QUALITIES.length, this::etc1s);
            if (codec == Ktx2Codec.ETC1S || small.psnr() >= floor) {
                return small;
            }
        }
        PageTrial found = lastToMeet(floor, UASTC_LAMBDAS.length, step -> uastc(uastcLevel(), UASTC_LAMBDAS[step]));
        return found.psnr() >= floor || uastcLevel() == SLOW_UASTC_LEVEL ? found : uastc(SLOW_UASTC_LEVEL, 0);
    }

    /** Bisects steps of falling quality. If none meets the floor, it gives the first. */
    private static PageTrial lastToMeet(double floor, int steps, IntFunction<PageTrial> encode) {
        PageTrial found = encode.apply(0);
        int passing = 0;
        int failing = found.psnr() >= floor ? steps : 1;
        while (failing - passing > 1) {
            int step = (passing + failing) / 2;
            PageTrial tried = encode.apply(step);
            if (tried.psnr() >= floor) {
                passing = step;
                found = tried.file().length < found.file().length ? tried : found;
            } else {
                failing = step;
            }
        }
        return found;
    }

    private int uastcLevel() {
        return SLOW_UASTC_LEVEL - (Effort.MAX.ordinal() - effort.ordinal());
    }

    private PageTrial etc1s(int step) {
        int quality = ETC1S_QUALITIES[step];
        return measured(Ktx2.etc1s(levels, quality, effort), "ETC1S, quality " + quality);
    }

    private PageTrial uastc(int level, float lambda) {
        String tradeOff = lambda > 0 ? ", RDO " + Decimals.format(lambda, 2) : "";
        return measured(Ktx2.uastc(levels, level, lambda), "UASTC, level " + level + tradeOff);
    }

    private PageTrial measured(byte[] file, String codec) {
        String mipmaps = levels.size() > 1 ? ", with mipmaps" : "";
        return new PageTrial(file, "KTX2 " + codec + mipmaps, error.psnr(PageError.decode(file, AlphaMode.STRAIGHT)));
    }
}
