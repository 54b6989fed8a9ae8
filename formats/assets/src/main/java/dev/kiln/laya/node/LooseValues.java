package dev.kiln.laya.node;

import dev.kiln.Internal;
import dev.kiln.io.Decimals;
import dev.kiln.json.Json;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of properties as JavaScript takes them: the IDE writes numbers and booleans as text at times. */
@Internal
public final class LooseValues {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d{1,20}\\.?\\d{0,20}|\\.\\d{1,20})");

    private LooseValues() {}

    /** True is 1; false, null and empty text are 0; what is no number is NaN. */
    public static double number(Json value) {
        if (value.isNumber()) {
            return value.asDouble();
        }
        if (value.isBoolean() || value.isAbsent()) {
            return value.asBoolean(false) ? 1 : 0;
        }
        return value.isString() ? number(value.asString()) : Double.NaN;
    }

    public static double number(String written) {
        String text = written.strip();
        if (text.isEmpty() || text.equals("false")) {
            return 0;
        }
        if (text.equals("true")) {
            return 1;
        }
        return NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
    }

    /** Null for what is empty, or neither text nor a number. */
    public static @Nullable String text(Json value) {
        if (value.isNumber()) {
            return Decimals.format(value.asDouble(), 6);
        }
        return value.isString() && !value.asString().isEmpty() ? value.asString() : null;
    }
}
