package dev.kiln.packer;

import dev.kiln.diagnostic.Diagnostics;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** The threads that the packer may use, and who is told how far it has come. Results never depend on either. */
public record Workers(int threads, Runner runner, Progress progress) {
    /** The calling thread alone. */
    public static final Workers SERIAL = new Workers(
            1, (count, threads, piece) -> IntStream.range(0, count).forEach(piece), (step, done, total) -> {});

    /** Runs pieces 0 to {@code count - 1} on at most so many threads, and returns when all are done. */
    public interface Runner {
        void run(int count, int threads, IntConsumer piece);
    }

    /** Called from any thread. */
    public interface Progress {
        void report(String step, long done, long total);
    }

    /** With no more threads than a third of the heap can serve when each needs this much. */
    Workers within(long bytesEach) {
        long affordable = Runtime.getRuntime().maxMemory() / 3 / Math.max(1, bytesEach);
        return new Workers((int) Math.max(1, Math.min(threads, affordable)), runner, progress);
    }

    void run(String step, int count, IntConsumer piece) {
        AtomicInteger done = new AtomicInteger();
        progress.report(step, 0, count);
        runner.run(count, threads, index -> {
            piece.accept(index);
            progress.report(step, done.incrementAndGet(), count);
        });
    }

    /** As {@link #run}, for pieces that may find faults. Those are added in the pieces' order. */
    void run(String step, int count, Diagnostics diagnostics, ObjIntConsumer<Diagnostics> piece) {
        Map<Integer, Diagnostics> found = Collections.synchronizedMap(new TreeMap<>());
        run(step, count, index -> {
            Diagnostics own = new Diagnostics();
            own.succeeds(() -> piece.accept(own, index));
            if (!own.list().isEmpty()) {
                found.put(index, own);
            }
        });
        found.values().forEach(diagnostics::addAll);
    }
}
