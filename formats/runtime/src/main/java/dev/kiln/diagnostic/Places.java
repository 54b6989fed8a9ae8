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

    /** Records where a part (a bone, a timeline, a region...) was read, by identity, and returns it. */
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
