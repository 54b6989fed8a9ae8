package dev.kiln.compact;

import org.jspecify.annotations.Nullable;

/** A field for each of several contexts, made when it is first used. */
final class SymbolContexts {
    private final Coder coder;
    private final @Nullable SymbolContext[] fields;

    SymbolContexts(Coder coder, int contexts) {
        this.coder = coder;
        this.fields = new SymbolContext[contexts];
    }

    SymbolContext at(int context) {
        SymbolContext field = fields[context];
        if (field == null) {
            field = coder.field();
            fields[context] = field;
        }
        return field;
    }
}
