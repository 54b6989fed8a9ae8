package dev.kiln.compact;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The values of one kind so far, so that one that comes again is only pointed to. */
final class BackReferences<T> {
    private final Coder coder;
    private final SymbolContext isRepeat;
    private final SymbolContext which;
    private final List<T> seen = new ArrayList<>();

    /** For a writer. */
    private final Map<T, Integer> indexes = new HashMap<>();

    private int latest = -1;

    BackReferences(Coder coder) {
        this.coder = coder;
        this.isRepeat = coder.field();
        this.which = coder.field();
    }

    /** The earlier value, or null if this is a new one, which the caller then codes and {@link #add}s. */
    @Nullable
    T find(T value) {
        int index = coder.isWriting() ? indexes.getOrDefault(value, -1) : -1;
        if (!isRepeat.flag(index >= 0)) {
            return null;
        }
        latest = coder.index(which.near(index, latest + 1), seen.size());
        return seen.get(latest);
    }

    T add(T value) {
        if (coder.isWriting()) {
            indexes.put(value, seen.size());
        }
        latest = seen.size() - 1;
        seen.add(value);
        return value;
    }

    /** Points to the value, or else codes it. */
    T code(T value, UnaryOperator<T> codec) {
        T earlier = find(value);
        return earlier != null ? earlier : add(codec.apply(value));
    }
}
