package dev.kiln.pipeline.thumbnail;

import dev.kiln.atlas.Atlas;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Keeps the pages that all threads hold at once within half of the heap, by making further assets wait. */
final class PageMemoryGate {
    /** While a page is decoded it is there as filtered rows, as pixels and as a texture. */
    private static final int BYTES_PER_TEXEL = 12;

    private static final int MEGABYTES =
            (int) Math.min(1 << 20, Runtime.getRuntime().maxMemory() / 2 >> 20);
    private static final Semaphore FREE = new Semaphore(MEGABYTES, true);

    private PageMemoryGate() {}

    /** An asset that needs more than there is runs alone. */
    static <T> T withRoomFor(Atlas atlas, Supplier<T> work) {
        double texels = atlas.pages().stream()
                .mapToDouble(page -> (double) page.width() * page.height())
                .sum();
        int share = (int) Math.min(MEGABYTES, Math.ceil(texels * BYTES_PER_TEXEL / (1 << 20)));
        FREE.acquireUninterruptibly(share);
        try {
            return work.get();
        } finally {
            FREE.release(share);
        }
    }
}
