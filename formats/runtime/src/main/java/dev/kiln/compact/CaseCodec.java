package dev.kiln.compact;

import java.util.List;

/** Codes which case of a sealed type comes next. */
final class CaseCodec {
    private CaseCodec() {}

    /** The index in {@code blanks} of the one that has the same class as {@code given}. */
    static <T> int code(Coder coder, SymbolContext field, List<T> blanks, T given) {
        int number = 0;
        while (coder.isWriting() && !blanks.get(number).getClass().isInstance(given)) {
            number++;
        }
        return coder.index(field.symbol(number), blanks.size());
    }
}
