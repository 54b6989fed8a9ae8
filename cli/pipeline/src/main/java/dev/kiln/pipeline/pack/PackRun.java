package dev.kiln.pipeline.pack;

import dev.kiln.Internal;
import dev.kiln.atlas.FrameList;
import dev.kiln.image.ImageSize;
import dev.kiln.io.Decimals;
import dev.kiln.packer.AtlasFiles;
import dev.kiln.packer.AtlasFiles.WrittenPage;
import dev.kiln.packer.PackSettings;
import dev.kiln.packer.Packer;
import dev.kiln.packer.Packing;
import dev.kiln.packer.Sprite;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.texture.TextureFormat;
import java.util.List;

/** Packs sprites at each scale, stages the files and notes a summary. */
@Internal
public final class PackRun {
    private static final int MOST_PAGE_SIZES_SHOWN = 4;

    private PackRun() {}

    /** With no animations, they are inferred from the sprites' names. */
    public static void write(
            Job job,
            PackSettings settings,
            List<Float> factors,
            List<Sprite> sprites,
            List<FrameList> animations,
            AtlasFiles files) {
        settings.textureConflict().ifPresent(problem -> {
            throw new UsageException(problem);
        });
        for (float scale : factors) {
            AtlasFiles scaled = factors.size() > 1 ? files.atScale(scale) : files;
            new Packer(settings.withScale(scale), job.workers(), job.diagnostics())
                    .pack(sprites, animations)
                    .ifPresent(packing -> {
                        List<WrittenPage> pages =
                                scaled.write(packing, job.workers(), job.outputs(), job.diagnostics());
                        if (pages.isEmpty()) {
                            return;
                        }
                        job.noteOnSuccess(pages.get(0).file() + ": " + summary(packing, pages));
                        if (settings.encoder().settings().format() != TextureFormat.PNG) {
                            pages.forEach(page -> job.noteOnSuccess(page.file() + ": " + page.summary()));
                        }
                        if (scale == factors.get(factors.size() - 1) && packing.spareShare() > 0) {
                            job.noteOnSuccess(untrimmedNote(packing));
                        }
                    });
            if (job.hasFailed()) {
                return;
            }
        }
    }

    private static String untrimmedNote(Packing packing) {
        return "Not trimmed, since a mesh may sample the margins: --skeleton FILE would save up to "
                + Decimals.format(Math.ceil(100 * packing.spareShare()), 0)
                + "% of the sprites' area. With no meshes, use --trim.";
    }

    /** Such as "2 pages (2048 x 2048, 512 x 300)". */
    static String describePages(List<ImageSize> pages) {
        List<String> sizes = pages.stream().map(ImageSize::toString).toList();
        return Decimals.count(sizes.size(), "page")
                + (sizes.size() <= MOST_PAGE_SIZES_SHOWN ? " (" + String.join(", ", sizes) + ")" : "");
    }

    private static String summary(Packing packing, List<WrittenPage> pages) {
        long bytes = pages.stream().mapToLong(WrittenPage::bytes).sum();
        return Decimals.count(packing.spriteCount(), "sprite")
                + " (" + packing.aliasCount() + (packing.aliasCount() == 1 ? " alias" : " aliases") + ") on "
                + describePages(packing.pageSizes())
                + ", " + Decimals.format(100 * packing.occupancy(), 1) + "% occupancy, " + Decimals.bytes(bytes);
    }
}
