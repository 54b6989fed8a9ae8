package dev.kiln.work;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** The threads that a piece of work may use, and who is told how far it has come. Results never depend on either. */
public final class Workers {
    /** The calling thread alone. */
    public static final Workers SERIAL = of(1);

    /** Called from any thread. */
    public interface Progress {
        void report(String step, long done, long total);
    }

    private final int threads;
    private final Progress progress;

    private Workers(int threads, Progress progress) {
        this.threads = threads;
        this.progress = progress;
    }

    /** At most this many threads, the calling one among them. */
    public static Workers of(int threads) {
        return new Workers(threads, (step, done, total) -> {});
    }

    public Workers reportingTo(Progress listener) {
        return new Workers(threads, listener);
    }

    /**
     * With a thread for each of a few long pieces, if these workers have the whole machine. Three pieces that share two
     * processors end sooner than two and then one.
     */
    @Internal
    public Workers sharedAmong(int pieces) {
        boolean wholeMachine = threads > 1 && threads == Runtime.getRuntime().availableProcessors();
        return wholeMachine && pieces > threads && pieces < 2 * threads ? new Workers(pieces, progress) : this;
    }

    /** With no more threads than a third of the heap can serve when each needs this much. */
    @Internal
    public Workers within(long bytesEach) {
        long affordable = Runtime.getRuntime().maxMemory() / 3 / Math.max(1, bytesEach);
        return new Workers((int) Math.max(1, Math.min(threads, affordable)), progress);
    }

    /** Runs pieces 0 to {@code count - 1}, started in order. After a failure no more start, and it is thrown. */
    @Internal
    public void run(int count, IntConsumer piece) {
        AtomicInteger next = new AtomicInteger();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Runnable worker = () -> {
            try {
                for (int i = next.getAndIncrement(); i < count && failure.get() == null; i = next.getAndIncrement()) {
                    piece.accept(i);
                }
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
        };
        List<Thread> others = new ArrayList<>();
        for (int i = 1; i < Math.min(threads, count); i++) {
            Thread thread = new Thread(worker, "kiln-worker-" + i);
            thread.setDaemon(true);
            thread.start();
            others.add(thread);
        }
        worker.run();
        others.forEach(Workers::join);
        if (failure.get() instanceof RuntimeException exception) {
            throw exception;
        }
        if (failure.get() instanceof Error error) {
            throw error;
        }
    }

    /** As {@link #run(int, IntConsumer)}, reporting each piece that is done. */
    @Internal
    public void run(String step, int count, IntConsumer piece) {
        AtomicInteger done = new AtomicInteger();
        progress.report(step, 0, count);
        run(count, index -> {
            piece.accept(index);
            progress.report(step, done.incrementAndGet(), count);
        });
    }

    /** For pieces that may find faults. Those are added in the pieces' order. */
    @Internal
    public void run(String step, int count, Diagnostics diagnostics, ObjIntConsumer<Diagnostics> piece) {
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

    /** No piece may outlive the call, so an interrupt is kept for the caller. */
    private static void join(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
