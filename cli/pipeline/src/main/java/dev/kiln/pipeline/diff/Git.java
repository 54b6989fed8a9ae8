package dev.kiln.pipeline.diff;

import dev.kiln.pipeline.job.MachineException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs git's plumbing in one folder. None of it changes the checkout or its index. */
final class Git {
    private final Path folder;

    Git(Path folder) {
        this.folder = folder;
    }

    /** Standard error is dropped: callers know what a failure means, and say so in Kiln's words. */
    Process start(String... arguments) {
        List<String> command = new ArrayList<>(List.of("git", "-C", folder.toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("GIT_OPTIONAL_LOCKS", "0");
        try {
            return builder.start();
        } catch (IOException e) {
            throw new MachineException("--base needs git, which is not on the PATH.");
        }
    }

    /** What a started command prints; empty if it fails. */
    static Optional<String> outputOf(Process process) {
        try (InputStream out = process.getInputStream()) {
            process.getOutputStream().close();
            String text = new String(out.readAllBytes(), StandardCharsets.UTF_8);
            return process.waitFor() == 0 ? Optional.of(text) : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read git's answer: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }

    /** Hands over each object's content in turn. The consumer must read exactly its size. */
    void readBlobs(List<String> ids, BlobReader reader) throws IOException {
        Process process = start("cat-file", "--batch");
        try (OutputStream requests = process.getOutputStream();
                InputStream answers = new BufferedInputStream(process.getInputStream())) {
            for (int index = 0; index < ids.size(); index++) {
                requests.write((ids.get(index) + "\n").getBytes(StandardCharsets.US_ASCII));
                requests.flush();
                String[] header = lineOf(answers).split(" ", -1);
                if (header.length != 3) {
                    throw new IOException("git lacks the object " + ids.get(index));
                }
                reader.read(index, answers, Long.parseLong(header[2]));
                lineOf(answers);
            }
        } finally {
            process.destroy();
        }
    }

    private static String lineOf(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
            line.append((char) next);
        }
        return line.toString();
    }

    interface BlobReader {
        void read(int index, InputStream content, long size) throws IOException;
    }
}
