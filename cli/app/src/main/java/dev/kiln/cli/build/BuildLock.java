package dev.kiln.cli.build;

import dev.kiln.io.FileNames;
import dev.kiln.pipeline.job.MachineException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;

/** Lets one build at a time work in an output folder. The system frees the lock when its process ends in any way. */
final class BuildLock {
    private static final Duration RETRY = Duration.ofMillis(50);

    private BuildLock() {}

    /** Runs the work once no other build is at work there. */
    static void holding(Path out, Runnable onWait, Runnable work) {
        Path file = out.resolve(ReceiptStore.FOLDER).resolve("lock");
        try {
            Files.createDirectories(FileNames.folder(file));
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                if (!tryLock(channel)) {
                    onWait.run();
                    do {
                        Thread.sleep(RETRY.toMillis());
                    } while (!tryLock(channel));
                }
                work.run();
            }
        } catch (IOException e) {
            throw BuildFiles.failure("write", out, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MachineException("interrupted");
        }
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            return false;
        }
    }
}
