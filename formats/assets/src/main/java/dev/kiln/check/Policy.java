package dev.kiln.check;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import java.nio.file.Path;
import java.util.List;

/** What a project asks of its assets: the {@code validation} object of a {@code kiln.json}. */
@Internal
public final class Policy {
    /** No limits, and every rule at its own severity. */
    public static final Policy DEFAULT = new Policy(Path.of(""), List.of());

    private final Path folder;
    private final List<Block> blocks;

    /** Expectations for the files that any of the patterns covers; with no patterns, for all. */
    record Block(List<NamePattern> paths, Expectations expectations) {
        boolean covers(String path) {
            return paths.isEmpty() || paths.stream().anyMatch(pattern -> pattern.covers(path));
        }
    }

    private Policy(Path folder, List<Block> blocks) {
        this.folder = folder;
        this.blocks = blocks;
    }

    /** Reads a whole {@code kiln.json}. Each faulty setting is reported, and the others still hold. */
    public static Policy read(Source config, Diagnostics diagnostics) {
        PolicyReader reader = new PolicyReader(diagnostics);
        return new Policy(FileNames.folder(config.file()), reader.read(config));
    }

    Path folder() {
        return folder;
    }

    List<Block> blocks() {
        return blocks;
    }

    /** As patterns see it. */
    String pathOf(Path file) {
        return FileNames.relative(folder, file);
    }

    Expectations of(Path file) {
        Expectations all = new Expectations();
        String path = blocks.size() > 1 ? pathOf(file) : "";
        for (Block block : blocks) {
            if (block.covers(path)) {
                all.overlay(block.expectations());
            }
        }
        return all;
    }
}
