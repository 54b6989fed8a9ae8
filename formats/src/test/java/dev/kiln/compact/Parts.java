package dev.kiln.compact;

import dev.kiln.io.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Takes a file apart, so that a test can put it together differently. */
final class Parts {
    private Parts() {}

    static List<Container.Part> of(byte[] file) {
        List<Container.Part> parts = new ArrayList<>();
        for (Chunk chunk : Container.readTable(new Source(Path.of("parts.kiln"), file))) {
            parts.add(new Container.Part(
                    chunk.tag(), chunk.required(), Arrays.copyOfRange(file, chunk.offset(), chunk.end())));
        }
        return parts;
    }
}
