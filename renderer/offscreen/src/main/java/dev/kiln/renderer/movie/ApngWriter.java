package dev.kiln.renderer.movie;

import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.io.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;

/** Animated PNG. Its first frame is also the still that plain PNG readers show. */
final class ApngWriter implements MovieWriter {
    private static final int LARGEST_TERM = 0xffff;
    private static final int DISPOSE_NONE = 0;
    private static final int BLEND_SOURCE = 0;

    private final Movie movie;
    private final OutputStream out;
    private final int delayNumerator;
    private int sequence;

    ApngWriter(Movie movie, OutputStream out) throws IOException {
        this.movie = movie;
        this.out = out;
        this.delayNumerator = numeratorFor(movie.fps());
        out.write(Png.start(movie.width(), movie.height()).toByteArray());
        write("acTL", bigEndian().i32(movie.frameCount()).i32(movie.loops() ? 0 : 1));
    }

    private void write(String type, ByteWriter data) throws IOException {
        out.write(Png.chunk(type, data.toByteArray()));
    }

    /** A delay is a fraction of two 16-bit numbers: this finds the closest, such as 100/2997 for 29.97 fps. */
    private static int numeratorFor(double fps) {
        int best = 1;
        double leastError = Double.POSITIVE_INFINITY;
        for (int numerator = 1; numerator <= LARGEST_TERM && numerator * fps <= LARGEST_TERM; numerator++) {
            double error = Math.abs(Math.rint(numerator * fps) / numerator - fps);
            if (error < leastError) {
                best = numerator;
                leastError = error;
            }
        }
        return best;
    }

    private static ByteWriter bigEndian() {
        return new ByteWriter(ByteOrder.BIG_ENDIAN);
    }

    @Override
    public byte[] encode(int frame, Pixels picture) {
        return QuickPng.imageData(picture);
    }

    @Override
    public void append(byte[] encoded) throws IOException {
        boolean first = sequence == 0;
        ByteWriter control = bigEndian().i32(sequence++);
        control.i32(movie.width()).i32(movie.height()).i32(0).i32(0);
        control.u16(delayNumerator).u16((int) Math.round(delayNumerator * movie.fps()));
        write("fcTL", control.u8(DISPOSE_NONE).u8(BLEND_SOURCE));
        write(first ? "IDAT" : "fdAT", (first ? bigEndian() : bigEndian().i32(sequence++)).bytes(encoded));
    }

    @Override
    public void finish() throws IOException {
        write("IEND", bigEndian());
    }
}
