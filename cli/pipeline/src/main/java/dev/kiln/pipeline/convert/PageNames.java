package dev.kiln.pipeline.convert;

import dev.kiln.io.FileNames;
import dev.kiln.output.FreeNames;
import dev.kiln.output.OutputOwner;
import dev.kiln.output.OutputPolicy;
import dev.kiln.pipeline.job.MachineException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Names a batch's texture pages. Assets choose in the batch's order, so the names do not depend on the threads. */
final class PageNames {
    private final OutputPolicy policy;
    private final List<OutputOwner> batch;
    private final Map<Path, FreeNames> byFolder = new HashMap<>();
    private final BitSet finished = new BitSet();

    /** {@code batch} has the results that are written together. */
    PageNames(OutputPolicy policy, List<OutputOwner> batch) {
        this.policy = policy;
        this.batch = batch;
    }

    /** The name for an image in a folder. Waits until every earlier asset has finished choosing. */
    synchronized String claim(int index, OutputOwner owner, Path folder, String wanted, byte[] image) {
        awaitEarlier(index);
        return byFolder.computeIfAbsent(FileNames.real(folder), real -> new FreeNames(real, policy, batch))
                .choose(wanted, image, owner);
    }

    /** Lets later assets choose. */
    synchronized void finish(int index) {
        finished.set(index);
        notifyAll();
    }

    private synchronized void awaitEarlier(int index) {
        if (finished.get(index)) {
            throw new IllegalStateException("an asset's pages are written in one call");
        }
        while (finished.nextClearBit(0) < index) {
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new MachineException("interrupted");
            }
        }
    }
}
