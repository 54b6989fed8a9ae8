package dev.kiln.diagnostic;

import dev.kiln.Internal;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Where a reader found each part of a model, so that a later check can point back into the file. */
public final class Places {
    private final Path file;
    private final IdentityHashMap<Object, Location> locations = new IdentityHashMap<>();
    private final Map<Class<?>, Object> notes = new HashMap<>();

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

    /** Whatever else a reader noted of the file that the model has no place for. It starts as {@code blank}. */
    @Internal
    public <T> T notes(Class<T> type, Supplier<T> blank) {
        return type.cast(notes.computeIfAbsent(type, unused -> blank.get()));
    }

    public Path file() {
        return file;
    }
}
