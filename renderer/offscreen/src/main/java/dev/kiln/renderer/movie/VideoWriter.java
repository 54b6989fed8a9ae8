package dev.kiln.renderer.movie;

import dev.kiln.image.AlphaMode;
import dev.kiln.image.Bleed;
import dev.kiln.image.EncoderUnavailableException;
import dev.kiln.image.Pixels;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** MP4 and WebM, encoded by the ffmpeg on the PATH. It writes to a temporary file, as both formats need to seek. */
final class VideoWriter implements MovieWriter {
    private static final String MP4 =
            "scale=out_color_matrix=bt709,format=yuv420p -c:v libx264 -crf 18 -movflags +faststart -f mp4";

    private static final String WEBM = "-vf scale=out_color_matrix=bt709,format=yuva420p"
            + " -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -auto-alt-ref 0 -f webm";
    /** The pixels are sRGB. A fixed thread count and no version stamps give the same bytes on each run. */
    private static final String OUTPUT = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1"
            + " -color_range tv -threads 4 -fflags +bitexact -flags:v +bitexact -y";

    private final AlphaMode alpha;
    private final OutputStream out;
    private final Path video;
    private final Path log;
    private final Process ffmpeg;

    private VideoWriter(Movie movie, String encoding, AlphaMode alpha, OutputStream out) throws IOException {
        this.alpha = alpha;
        this.out = out;
        this.video = Files.createTempFile("kiln-", ".video");
        this.log = Files.createTempFile("kiln-", ".log");
        String input = "-v error -f rawvideo -pix_fmt rgba -s " + movie.width() + "x" + movie.height() + " -framerate "
                + movie.fps() + " -i pipe:0";
        List<String> command = new ArrayList<>(
                List.of(String.join(" ", "ffmpeg", input, encoding, OUTPUT).split(" ")));
        command.add("file:" + video);
        try {
            ffmpeg = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException e) {
            deleteFiles();
            throw new EncoderUnavailableException(
                    "MP4 and WebM are written through ffmpeg, and there is none on the PATH. Install it, or write"
                            + " animated WebP (.webp), which needs nothing.",
                    e);
        }
    }

    /** With no alpha in the file, premultiplied colour is the picture over black. */
    static VideoWriter mp4(Movie movie, OutputStream out) throws IOException {
        // Players take H.264 in even sizes only, so an odd side repeats its last row or column.
        int right = movie.width() % 2;
        int bottom = movie.height() % 2;
        String even = "-vf pad=iw+" + right + ":ih+" + bottom + ",fillborders=0:" + right + ":0:" + bottom + ":smear,";
        return new VideoWriter(movie, even + MP4, AlphaMode.PREMULTIPLIED, out);
    }

    static VideoWriter webm(Movie movie, OutputStream out) throws IOException {
        return new VideoWriter(movie, WEBM, AlphaMode.STRAIGHT, out);
    }

    @Override
    public byte[] encode(int frame, Pixels picture) {
        Pixels pixels = picture.converted(alpha);
        // Colour is stored at half size, so clear black would darken the edges.
        Bleed.spread(pixels);
        return pixels.rgba();
    }

    @Override
    public void append(byte[] encoded) throws IOException {
        try {
            ffmpeg.getOutputStream().write(encoded);
            ffmpeg.getOutputStream().flush();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void finish() throws IOException {
        ffmpeg.getOutputStream().close();
        int status = ffmpeg.onExit().join().exitValue();
        if (status != 0 || Files.size(video) == 0) {
            throw failure(new IOException("exit status " + status));
        }
        Files.copy(video, out);
    }

    private EncoderUnavailableException failure(IOException cause) throws IOException {
        ffmpeg.destroyForcibly().onExit().join();
        String said = new String(Files.readAllBytes(log), StandardCharsets.UTF_8)
                .lines()
                .findFirst()
                .orElse(cause.getMessage());
        return new EncoderUnavailableException(
                "ffmpeg failed: " + said + ". Animated WebP (.webp) needs no ffmpeg.", cause);
    }

    @Override
    public void close() throws IOException {
        ffmpeg.destroyForcibly().onExit().join();
        deleteFiles();
    }

    private void deleteFiles() throws IOException {
        Files.deleteIfExists(video);
        Files.deleteIfExists(log);
    }
}
