package dev.kiln.io;

import dev.kiln.Internal;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Numbers as text, the same in every locale and on every JDK. */
@Internal
public final class Decimals {
    private Decimals() {}

    /** Rounded to at most {@code places} decimals, with no trailing zeros and no exponent. */
    public static String format(double value, int places) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        return new BigDecimal(value)
                .setScale(places, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }

    /** Such as "0.0833 s": as fine as editors round their key times. */
    public static String seconds(double time) {
        return format(time, 4) + " s";
    }

    /** Such as "1 page" or "3 pages", for nouns that take an s. */
    public static String count(long amount, String noun) {
        return amount + " " + noun + (amount == 1 ? "" : "s");
    }

    /** Such as "812 B", "64.5 kB" or "3.3 MB". */
    public static String bytes(long amount) {
        if (amount < 1000) {
            return amount + " B";
        }
        return amount < 1_000_000 ? format(amount / 1e3, 1) + " kB" : format(amount / 1e6, 1) + " MB";
    }
}
