import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Changes a seed without breaking its syntax, which random bytes nearly always do. An edit takes five bytes. */
final class Edits {
    private static final int MOST_EDITS = 12;
    private static final Pattern TOKEN = Pattern.compile("\"[^\"\\n]*\"|-?\\d[\\w.+-]*|[A-Za-z][\\w./-]*|\\s+|.");

    private static final String[] NUMBERS = {
        "0",
        "1",
        "-1",
        "2",
        "3",
        "0.5",
        "-0.0",
        "255",
        "256",
        "360",
        "1000",
        "3599",
        "32767",
        "65535",
        "65536",
        "1000000",
        "2147483647",
        "-2147483648",
        "4294967296",
        "1e-7",
        "1e-30",
        "1e-45",
        "1e19",
        "3e38",
        "-3e38",
        "1e300"
    };
    private static final String[] VALUES = {
        "null",
        "true",
        "false",
        "[]",
        "{}",
        "[[]]",
        "[{}]",
        "[null]",
        "[0]",
        "\"\"",
        "\"a/b\"",
        "\"\\u0000\"",
        "\"\\ud800\""
    };
    private static final int[] WORDS = {
        0, 1, -1, 2, 255, 256, 0x7fff, 0xffff, 0x10000, 0x7fffffff, 0x80000000, 0x7fc00000, 0x7f7fffff, 0x4f000000
    };

    private Edits() {}

    static byte[] apply(byte[] seed, byte[] script) {
        String text = new String(seed, StandardCharsets.ISO_8859_1);
        boolean binary = text.indexOf('\0') >= 0;
        byte[] bytes = seed.clone();
        List<String> tokens = binary ? List.of() : tokens(text);
        for (int at = 0; at + 5 <= Math.min(script.length, 5 * MOST_EDITS); at += 5) {
            int place = u16(script, at);
            int kind = script[at + 2] & 0xff;
            int choice = u16(script, at + 3);
            if (binary) {
                editBytes(bytes, place % bytes.length, kind % 4, choice);
            } else {
                editTokens(tokens, place % tokens.size(), kind % 6, choice);
            }
        }
        return binary ? bytes : String.join("", tokens).getBytes(StandardCharsets.ISO_8859_1);
    }

    private static void editBytes(byte[] bytes, int place, int kind, int choice) {
        int word = WORDS[choice % WORDS.length];
        switch (kind) {
            case 0 -> bytes[place] = (byte) choice;
            case 1 -> bytes[place] += (byte) (choice % 5 - 2);
            default -> {
                for (int i = 0; i < 4 && place + i < bytes.length; i++) {
                    bytes[place + i] = (byte) (word >> 8 * (kind == 2 ? i : 3 - i));
                }
            }
        }
    }

    private static void editTokens(List<String> tokens, int start, int kind, int choice) {
        int place = next(tokens, start, kind <= 1 ? "-?\\d.*" : kind == 2 ? "[\"A-Za-z].*" : "[\"\\[{\\w-].*");
        String token = tokens.get(place);
        switch (kind) {
            case 0, 1 -> tokens.set(place, NUMBERS[choice % NUMBERS.length]);
            case 2 -> tokens.set(place, tokens.get(next(tokens, choice % tokens.size(), "[\"A-Za-z].*")));
            case 3 -> replaceValue(tokens, place, VALUES[choice % VALUES.length]);
            case 4 -> replaceValue(tokens, place, value(tokens, next(tokens, choice % tokens.size(), "[\\[{]")));
            default -> tokens.set(place, token.equals("{") || token.equals("[") ? token : token + "," + token);
        }
    }

    private static void replaceValue(List<String> tokens, int place, String value) {
        for (int i = end(tokens, place); i > place; i--) {
            tokens.set(i, "");
        }
        tokens.set(place, value);
    }

    private static String value(List<String> tokens, int place) {
        return String.join("", tokens.subList(place, end(tokens, place) + 1));
    }

    /** The last token of the value that starts at a place. */
    private static int end(List<String> tokens, int place) {
        int depth = 0;
        for (int i = place; i < tokens.size(); i++) {
            String token = tokens.get(i);
            depth += token.equals("{") || token.equals("[") ? 1 : token.equals("}") || token.equals("]") ? -1 : 0;
            if (depth <= 0) {
                return i;
            }
        }
        return place;
    }

    private static int next(List<String> tokens, int start, String wanted) {
        Matcher matcher = Pattern.compile(wanted).matcher("");
        for (int i = start; i < tokens.size(); i++) {
            if (matcher.reset(tokens.get(i)).matches()) {
                return i;
            }
        }
        return start;
    }

    private static List<String> tokens(String text) {
        List<String> tokens = new ArrayList<>();
        for (Matcher matcher = TOKEN.matcher(text); matcher.find(); ) {
            tokens.add(matcher.group());
        }
        return tokens;
    }

    private static int u16(byte[] bytes, int at) {
        return (bytes[at] & 0xff) << 8 | bytes[at + 1] & 0xff;
    }
}
