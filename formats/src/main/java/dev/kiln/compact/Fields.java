package dev.kiln.compact;

import org.jspecify.annotations.Nullable;

/** A field for each of several contexts, made when it is first used. */
final class Fields {
    private final Coder coder;
    private final @Nullable Field[] fields;

    Fields(Coder coder, int contexts) {
        this.coder = coder;
        this.fields = new Field[contexts];
    }

    Field at(int context) {
        Field field = fields[context];
        if (field == null) {
            field = coder.field();
            fields[context] = field;
        }
        return field;
    }
}
