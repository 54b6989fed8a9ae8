package dev.kiln.atlas;

import dev.kiln.Internal;

/** The order in which people count frames: {@code walk2} before {@code walk10}. It is the same in every locale. */
@Internal
public final class NaturalOrder {
    private NaturalOrder() {}

    /** Only equal names compare as equal. */
    public static int compare(String a, String b) {
        int i = 0;
        int j = 0;
        while (i < a.length() && j < b.length()) {
            if (isDigit(a.charAt(i)) && isDigit(b.charAt(j))) {
                int endA = endOfNumber(a, i);
                int endB = endOfNumber(b, j);
                // Compared as if padded with zeros to one length, so that no number is too long.
                for (int place = Math.max(endA - i, endB - j); place > 0; place--) {
                    char digitA = endA - place < i ? '0' : a.charAt(endA - place);
                    char digitB = endB - place < j ? '0' : b.charAt(endB - place);
                    if (digitA != digitB) {
                        return digitA - digitB;
                    }
                }
                i = endA;
                j = endB;
            } else if (a.charAt(i++) != b.charAt(j++)) {
                return a.charAt(i - 1) - b.charAt(j - 1);
            }
        }
        int byRest = (a.length() - i) - (b.length() - j);
        return byRest != 0 ? byRest : a.compareTo(b);
    }

    /** Whether it is one of 0 to 9, as against the digits of other scripts. */
    public static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private static int endOfNumber(String text, int start) {
        int end = start;
        while (end < text.length() && isDigit(text.charAt(end))) {
            end++;
        }
        return end;
    }
}
