package dev.kiln.packer;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.files.Inputs;
import dev.kiln.flax.content.FlaxColorSpace;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.output.Outputs;
import dev.kiln.packer.descriptor.AtlasFormat;
import dev.kiln.packer.descriptor.Descriptor;
import dev.kiln.texture.EncodedPage;
import dev.kiln.texture.PageEncoder;
import dev.kiln.texture.TextureFormat;
import dev.kiln.work.Workers;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The files of one atlas: {@code PREFIX.png}, {@code PREFIX_2.png} and so on, and their descriptors. Pages carry a
 * mark, so that a later run can tell them from a sprite that happens to be named like one.
 */
@Internal
public final class AtlasFiles {
    private static final String PAGE_ENDINGS = "\\.(png|webp|ktx2)";

    private final Path folder;
    private final String name;
    private final Pattern pageNames;

    /** The summary is that of {@link EncodedPage}. */
    public record WrittenPage(Path file, long bytes, String summary) {}

    /** The prefix is a folder and the start of the files' names. */
    public AtlasFiles(Path prefix) {
        folder = FileNames.folder(prefix);
        name = FileNames.name(prefix);
        pageNames = Pattern.compile(Pattern.quote(name) + "(@[0-9.]+x)?(_[0-9]+)?" + PAGE_ENDINGS);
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
        return earlier.isFile(file) && ImageSource.onDisk(file, earlier).isKilnPage();
    }

    /**
     * Stages the pages, the descriptors and the removal of pages that are no longer needed. What a format cannot hold
     * is reported.
     *
     * @return the pages, unless there was an error
     */
    public List<WrittenPage> write(Packing packing, Workers workers, Outputs outputs, Diagnostics diagnostics) {
        outputs.nameResult(name);
        Atlas atlas = packing.atlas(name);
        List<List<Region>> regions = atlas.regionsByPage();
        List<Descriptor> descriptors = describe(packing, atlas);
        FlaxColorSpace colorSpace = packing.settings().has(PackSettings.Feature.FLAX_LINEAR_COLOR)
                ? FlaxColorSpace.LINEAR
                : FlaxColorSpace.GAMMA;
        PageEncoder encoder = packing.settings().encoder();
        Map<Integer, WrittenPage> written = new ConcurrentSkipListMap<>();
        int count = atlas.pages().size();
        // Where the pages' names are known, the descriptors are the last piece, for a thread that has run out of pages.
        boolean named = encoder.settings().format() == TextureFormat.PNG;
        affordable(workers, atlas, folder, encoder)
                .run("writing pages", named ? count + 1 : count, diagnostics, (own, index) -> {
                    if (index == count) {
                        writeAll(descriptors, outputs, own);
                        return;
                    }
                    EncodedPage encoded;
                    if (named && !packing.settings().formats().contains(AtlasFormat.FLAX)) {
                        encoded = new EncodedPage(packing.png(index), ".png", "");
                    } else {
                        Pixels pixels = packing.paint(index);
                        Location where = Location.of(folder.resolve(Descriptor.pageName(name, index)));
                        encoded = encoder.encode(pixels, atlas.pages().get(index), regions.get(index), where);
                        descriptors.forEach(it -> it.writePage(index, pixels, colorSpace, outputs, own));
                    }
                    Path file = folder.resolve(Descriptor.pageName(name, index) + encoded.extension());
                    outputs.write(file, encoded.bytes());
                    written.put(index, new WrittenPage(file, encoded.bytes().length, encoded.summary()));
                });
        if (written.size() < count) {
            return List.of();
        }
        List<WrittenPage> pages = List.copyOf(written.values());
        if (!named) {
            writeAll(describe(packing, withFiles(atlas, pages)), outputs, diagnostics);
        }
        removeStale(count, descriptors, outputs);
        return pages;
    }

    private List<Descriptor> describe(Packing packing, Atlas atlas) {
        return Descriptor.all(packing.settings().formats(), folder.resolve(name), atlas, packing.origins());
    }

    private static void writeAll(List<Descriptor> descriptors, Outputs outputs, Diagnostics diagnostics) {
        descriptors.forEach(descriptor -> diagnostics.succeeds(() -> descriptor.write(outputs, diagnostics)));
    }

    private static Atlas withFiles(Atlas atlas, List<WrittenPage> written) {
        List<Page> pages = IntStream.range(0, written.size())
                .mapToObj(page -> atlas.pages().get(page).withFile(FileNames.name(written.get(page).file)))
                .toList();
        return new Atlas(pages, atlas.regions(), atlas.animations());
    }

    /** The commit keeps whichever of these files is written again. */
    private void removeStale(int pageCount, List<Descriptor> descriptors, Outputs outputs) {
        List<Path> earlier = outputs.earlierFiles(folder);
        earlier.stream()
                .filter(file -> pageNames.matcher(FileNames.name(file)).matches())
                .forEach(outputs::delete);
        for (int stale = pageCount; stale < earlier.size(); stale++) {
            for (Descriptor descriptor : descriptors) {
                descriptor.fileOfPage(stale).ifPresent(outputs::delete);
            }
        }
    }

    /** As many threads as can each paint and encode a page. Throws an {@code AssetException} if a page is too large. */
    static Workers affordable(Workers workers, Atlas atlas, Path folder, PageEncoder encoder) {
        Page largest = Collections.max(atlas.pages(), Comparator.comparingLong(AtlasFiles::area));
        Images.checkSize(largest.width(), largest.height(), Location.of(folder.resolve(largest.file())));
        return workers.sharedAmong(atlas.pages().size()).within(encoder.workingBytesPerPixel() * area(largest));
    }

    /** A file of this atlas that is neither a page nor a descriptor. The ending starts with its dot. */
    public Path fileEnding(String ending) {
        return folder.resolve(name + ending);
    }

    private static long area(Page page) {
        return (long) page.width() * page.height();
    }
}
