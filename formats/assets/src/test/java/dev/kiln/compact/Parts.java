package dev.kiln.compact;

import dev.kiln.io.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Takes a file apart, so that a test can put it together differently. */
final class Parts {
    private Parts() {}

    static List<KilnContainer.Part> of(byte[] file) {
        List<KilnContainer.Part> parts = new ArrayList<>();
        for (Chunk chunk : KilnContainer.readTable(new Source(Path.of("parts.kiln"), file))) {
            parts.add(new KilnContainer.Part(
                    chunk.tag(), chunk.required(), Arrays.copyOfRange(file, chunk.offset(), chunk.end())));
        }
        return parts;
    }
}
