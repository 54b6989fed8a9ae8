package dev.kiln.diagnostic;

import dev.kiln.Internal;
import java.nio.file.Path;
import java.util.IdentityHashMap;

/** Where a reader found each part of a model, so that a later check can point back into the file. */
public final class Places {
    private final Path file;
    private final IdentityHashMap<Object, Location> locations = new IdentityHashMap<>();

    public Places(Path file) {
        this.file = file;
    }

    /** Notes where this very object (a bone, a timeline, a region...) was read, and hands it back. */
    @Internal
    public <T> T put(T part, Location where) {
        locations.put(part, where);
        return part;
    }

    /** The place of the part, or else the file as a whole. */
    public Location of(Object part) {
        return locations.getOrDefault(part, Location.of(file));
    }

    public Path file() {
        return file;
    }
}
