package dev.kiln.pipeline.preview;

import dev.kiln.Internal;
import dev.kiln.image.Pixels;
import dev.kiln.io.Decimals;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.MachineException;
import dev.kiln.renderer.Camera;
import dev.kiln.work.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * Draws a sequence of frames on all threads. Posing goes in order, because physics depends on the frames before;
 * drawing and encoding overlap. Each thread holds one frame, however long the sequence is.
 */
@Internal
public final class FrameRenderer {
    /** Frames are posed this many at a time, earliest first, so that playing backwards seldom restarts physics. */
    private static final int POSED_TOGETHER = 32;

    /** Of a frame's pixels: the picture, its filtered rows and its encoding. */
    private static final int BYTES_PER_PIXEL_IN_FLIGHT = 16;

    private final DrawableAsset drawable;
    private final double[] times;
    private final Camera camera;
    private final PoseSource.Playback playback;
    private final Map<Integer, FrameSnapshot> posed = new HashMap<>();
    private final Object turn = new Object();
    private int posedCount;
    private int deliveredCount;
    private boolean failed;
    private volatile boolean blank = true;

    /** Turns a frame's picture into a result, on any thread. */
    public interface Encoder<T> {
        T encode(int frame, Pixels picture);
    }

    /** Takes the results one at a time, in order. */
    public interface Receiver<T> {
        void receive(T result) throws IOException;
    }

    public FrameRenderer(DrawableAsset drawable, CameraOptions.Take take, Camera camera) {
        this.drawable = drawable;
        this.times = take.times();
        this.camera = camera;
        this.playback = take.poses().start();
    }

    public Camera camera() {
        return camera;
    }

    public int frameCount() {
        return times.length;
    }

    public double secondsOf(int frame) {
        return times[frame];
    }

    /** Draws every frame and hands it over on the thread that drew it, in any order. Call it only once. */
    public void forEach(Job job, ObjIntConsumer<Pixels> work) {
        long bytesEach = (long) BYTES_PER_PIXEL_IN_FLIGHT * camera.pixelWidth() * camera.pixelHeight();
        int threads =
                (int) Math.max(1, Math.min(job.threads(), Runtime.getRuntime().maxMemory() / 2 / bytesEach));
        AtomicInteger done = new AtomicInteger();
        Workers.of(threads).run(times.length, frame -> {
            try {
                Pixels picture = drawable.draw(snapshot(frame), camera);
                if (blank && !drawable.isBlank(picture)) {
                    blank = false;
                }
                work.accept(picture, frame);
                job.progress(Decimals.count(times.length, "frame"), done.incrementAndGet(), times.length);
            } catch (RuntimeException | Error e) {
                abandon();
                throw e;
            }
        });
        if (blank) {
            drawable.warnOfBlank(job.diagnostics());
        }
    }

    /** As {@link #forEach}, for results that must be written in order. */
    public <T> void inOrder(Job job, Encoder<T> encoder, Receiver<T> receiver) throws IOException {
        try {
            forEach(job, (picture, frame) -> deliver(frame, encoder.encode(frame, picture), receiver));
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private synchronized FrameSnapshot snapshot(int frame) {
        while (posedCount <= frame) {
            int end = Math.min(times.length, posedCount + POSED_TOGETHER);
            IntStream.range(posedCount, end)
                    .boxed()
                    .sorted(Comparator.comparingDouble(it -> times[it]))
                    .forEach(it -> posed.put(it, drawable.snapshot(playback.at(times[it]))));
            posedCount = end;
        }
        return Objects.requireNonNull(posed.remove(frame));
    }

    private <T> void deliver(int frame, T result, Receiver<T> receiver) {
        synchronized (turn) {
            try {
                while (deliveredCount < frame && !failed) {
                    turn.wait();
                }
                if (!failed) {
                    receiver.receive(result);
                    deliveredCount++;
                    turn.notifyAll();
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new MachineException("interrupted");
            }
        }
    }

    /** Frees the threads that wait for a frame that will never come. */
    private void abandon() {
        synchronized (turn) {
            failed = true;
            turn.notifyAll();
        }
    }
}
