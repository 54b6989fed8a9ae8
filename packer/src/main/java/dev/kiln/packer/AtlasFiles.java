package dev.kiln.packer;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.files.Inputs;
import dev.kiln.flax.content.FlaxColorSpace;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.output.Outputs;
import dev.kiln.packer.descriptor.Descriptor;
import dev.kiln.work.Workers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/**
 * The files of one atlas: {@code PREFIX.png}, {@code PREFIX_2.png} and so on, and their descriptors. Pages carry a
 * mark, so that a later run can tell them from a sprite that happens to be named like one.
 */
@Internal
public final class AtlasFiles {
    private static final String MARK = "Software\0Kiln atlas";

    /** The mark's chunk follows the header; this is where its type stands. */
    private static final int MARK_OFFSET = 37;

    /** The page, its filtered rows, the compressor's output and the distances for bleeding. */
    private static final int WORKING_BYTES_PER_PIXEL = 14;

    private final Path folder;
    private final String name;
    private final Pattern pageNames;

    /** The prefix is a folder and the start of the files' names. */
    public AtlasFiles(Path prefix) {
        folder = FileNames.folder(prefix);
        name = FileNames.name(prefix);
        pageNames = Pattern.compile(Pattern.quote(name) + "(@[0-9.]+x)?(_[0-9]+)?\\.png");
    }

    /** The files of one of several scales: {@code PREFIX@0.5x.png}, and plain names for the scale 1. */
    public AtlasFiles atScale(float scale) {
        return scale == 1 ? this : new AtlasFiles(folder.resolve(name + "@" + Decimals.format(scale, 4) + "x"));
    }

    /** Whether an earlier run wrote the file as a page of this atlas, at any scale. */
    boolean isEarlierPage(Path file) {
        if (!pageNames.matcher(FileNames.name(file)).matches()
                || !FileNames.absolute(FileNames.folder(file)).equals(FileNames.absolute(folder))) {
            return false;
        }
        // Earlier outputs are no input of this job: it does not depend on them, and may replace them.
        Inputs earlier = new Inputs();
        return earlier.isFile(file)
                && earlier.readHead(file, Images.HEAD_BYTES).hasSignature(MARK_OFFSET, "tEXt" + MARK);
    }

    /**
     * Stages the pages, the descriptors and the removal of pages that are no longer needed. What a format cannot hold
     * is reported.
     *
     * @return the bytes of all the page images
     */
    public long write(Packing packing, Workers workers, Outputs outputs, Diagnostics diagnostics) {
        outputs.nameResult(name);
        Atlas atlas = packing.atlas(name);
        List<Descriptor> descriptors =
                Descriptor.all(packing.settings().formats(), folder.resolve(name), atlas, packing.origins());
        FlaxColorSpace colorSpace = packing.settings().has(PackSettings.Feature.FLAX_LINEAR_COLOR)
                ? FlaxColorSpace.LINEAR
                : FlaxColorSpace.GAMMA;
        AtomicLong bytes = new AtomicLong();
        Page largest = Collections.max(atlas.pages(), Comparator.comparingLong(AtlasFiles::area));
        Images.checkSize(largest.width(), largest.height(), Location.of(folder.resolve(largest.file())));
        Workers affordable = workers.within(WORKING_BYTES_PER_PIXEL * area(largest));
        // The descriptors are the last piece, for a thread that has run out of pages.
        affordable.run("writing pages", atlas.pages().size() + 1, diagnostics, (own, page) -> {
            if (page == atlas.pages().size()) {
                descriptors.forEach(descriptor -> own.succeeds(() -> descriptor.write(outputs, own)));
                return;
            }
            Pixels pixels = packing.paint(page);
            byte[] data = Png.imageData(pixels, packing.settings().effort());
            byte[] mark = Png.chunk("tEXt", MARK.getBytes(StandardCharsets.ISO_8859_1));
            byte[] file = Png.file(pixels, data, mark, Png.alphaChunk(pixels.alpha()));
            outputs.write(pageFile(page), file);
            bytes.addAndGet(file.length);
            descriptors.forEach(descriptor -> descriptor.writePage(page, pixels, colorSpace, outputs, own));
        });
        int earlier = outputs.earlierFiles(folder).size();
        for (int stale = atlas.pages().size(); stale < earlier; stale++) {
            outputs.delete(pageFile(stale));
            for (Descriptor descriptor : descriptors) {
                descriptor.fileOfPage(stale).ifPresent(outputs::delete);
            }
        }
        return bytes.get();
    }

    /** The first page's file. */
    public Path firstPage() {
        return pageFile(0);
    }

    private Path pageFile(int page) {
        return folder.resolve(Descriptor.pageName(name, page) + ".png");
    }

    private static long area(Page page) {
        return (long) page.width() * page.height();
    }
}
