package dev.kiln.compact;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A field that holds a string, which often repeats an earlier one or a hint from the caller. */
final class NameCodec {
    private static final int HINT = 0;
    private static final int LITERAL = 1;
    private static final int EARLIER = 2;
    private static final int PREFIXED_HINT = 3;
    private static final int ABSENT = 4;

    private final Coder coder;
    private final Pool pool;
    private final SymbolContexts forms;
    private final SymbolContext which;
    private int form;
    private int latest = -1;

    /** The text before the hint in the latest literal that ended with its hint. */
    private String prefix = "";

    /** The strings of a chunk so far. */
    static final class Pool {
        private final Coder coder;
        private final StringCodec literals;
        private final List<String> strings = new ArrayList<>();

        /** For a writer. */
        private final Map<String, Integer> indexes = new HashMap<>();

        Pool(Coder coder) {
            this.coder = coder;
            this.literals = new StringCodec(coder);
        }

        NameCodec name() {
            return new NameCodec(coder, this);
        }

        private String add(String text) {
            if (coder.isWriting()) {
                indexes.put(text, strings.size());
            }
            strings.add(text);
            return text;
        }
    }

    private NameCodec(Coder coder, Pool pool) {
        this.coder = coder;
        this.pool = pool;
        this.forms = new SymbolContexts(coder, ABSENT + 1);
        this.which = coder.field();
    }

    String code(String value) {
        return code(value, "");
    }

    String code(String value, String hint) {
        String text = optional(value, hint);
        if (text == null) {
            throw coder.malformed("no name where one is needed");
        }
        return text;
    }

    @Nullable
    String optional(@Nullable String value, String hint) {
        form = coder.index(forms.at(form).symbol(coder.isWriting() ? formOf(value, hint) : 0), ABSENT + 1);
        return switch (form) {
            case HINT -> hint;
            case LITERAL -> literal(value == null ? "" : value, hint);
            case EARLIER -> {
                latest = which.near(coder.isWriting() ? pool.indexes.getOrDefault(value, 0) : 0, latest + 1);
                yield pool.strings.get(coder.index(latest, pool.strings.size()));
            }
            case PREFIXED_HINT -> {
                coder.reserve((double) prefix.length() + hint.length(), Character.BYTES);
                yield pool.add(prefix.concat(hint));
            }
            default -> null;
        };
    }

    private String literal(String value, String hint) {
        String text = pool.add(pool.literals.code(value));
        if (!hint.isEmpty() && text.endsWith(hint)) {
            prefix = text.substring(0, text.length() - hint.length());
        }
        return text;
    }

    private int formOf(@Nullable String value, String hint) {
        if (value == null) {
            return ABSENT;
        }
        if (value.equals(hint)) {
            return HINT;
        }
        if (value.equals(prefix + hint)) {
            return PREFIXED_HINT;
        }
        return pool.indexes.containsKey(value) ? EARLIER : LITERAL;
    }
}
