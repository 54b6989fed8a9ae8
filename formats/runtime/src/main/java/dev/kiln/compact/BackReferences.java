package dev.kiln.compact;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The values of one kind so far, so that a repeat is coded as an index. */
final class BackReferences<T> extends Codec {
    private final SymbolContext isRepeat = coder.field();
    private final SymbolContext which = coder.field();
    private final List<T> seen = new ArrayList<>();

    /** For a writer. */
    private final Map<T, Integer> indexes = new HashMap<>();

    private int latest = -1;

    BackReferences(Coder coder) {
        super(coder);
    }

    /** Codes the index of an equal earlier value, or else the value itself. */
    T code(T value, UnaryOperator<T> codec) {
        int index = coder.isWriting() ? indexes.getOrDefault(value, -1) : -1;
        if (isRepeat.flag(index >= 0)) {
            latest = coder.index(which.near(index, latest + 1), seen.size());
            return seen.get(latest);
        }
        T added = codec.apply(value);
        if (coder.isWriting()) {
            indexes.put(added, seen.size());
        }
        latest = seen.size() - 1;
        seen.add(added);
        return added;
    }
}
