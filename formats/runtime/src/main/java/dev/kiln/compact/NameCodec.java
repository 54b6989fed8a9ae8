package dev.kiln.compact;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One place in the format that holds a string, which is often another string that is at hand. */
final class NameCodec {
    private static final int HINT = 0;
    private static final int SPELT = 1;
    private static final int EARLIER = 2;
    private static final int PREFIXED_HINT = 3;
    private static final int ABSENT = 4;

    private final Coder coder;
    private final Pool pool;
    private final SymbolContexts forms;
    private final SymbolContext which;
    private int form;
    private int latest = -1;

    /** What stood before the hint in the latest string that was spelt and ended with its hint. */
    private String prefix = "";

    /** The strings that a chunk has spelt. */
    static final class Pool {
        private final Coder coder;
        private final StringCodec spelling;
        private final List<String> strings = new ArrayList<>();

        /** For a writer. */
        private final Map<String, Integer> indexes = new HashMap<>();

        Pool(Coder coder) {
            this.coder = coder;
            this.spelling = new StringCodec(coder);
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
            case SPELT -> spell(value == null ? "" : value, hint);
            case EARLIER -> {
                latest = which.near(coder.isWriting() ? pool.indexes.getOrDefault(value, 0) : 0, latest + 1);
                yield pool.strings.get(coder.index(latest, pool.strings.size()));
            }
            case PREFIXED_HINT -> {
                coder.reserve((long) prefix.length() + hint.length(), Character.BYTES);
                yield pool.add(prefix.concat(hint));
            }
            default -> null;
        };
    }

    private String spell(String value, String hint) {
        String text = pool.add(pool.spelling.code(value));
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
        return pool.indexes.containsKey(value) ? EARLIER : SPELT;
    }
}
