package dev.kiln.spine.json;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.text.TextEncoding;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Rewrites the editor's "JavaScript" and "Minimal" exports as strict JSON, keeping every line where it is. They leave
 * the quotes off names and strings, and may end a member with a line break in place of a comma.
 */
@Internal
public final class RelaxedJson {

    private static final int HEAD_BYTES = 4096;
    private static final String OBJECT = "{";
    private static final Pattern START = Pattern.compile("\\s*+\\{\\s*+(skeleton|bones)\\s*+:");
    private static final Pattern NUMBER = Pattern.compile("-?\\d++(\\.\\d++)?([eE][-+]?\\d++)?");

    /** Where a bare {@code 12} or {@code true} is text, such as a name or a colour. */
    private static final Set<String> TEXT_FIELDS = Set.of(
            "spine",
            "hash",
            "images",
            "audio",
            "name",
            "parent",
            "bone",
            "bones",
            "slot",
            "slots",
            "target",
            "source",
            "attachment",
            "path",
            "end",
            "string",
            "animation",
            "icon",
            "color",
            "dark",
            "light",
            "ik",
            "transform",
            "physics",
            "slider");

    private final String text;
    private final StringBuilder out;
    /** For each open array the field that holds it, and for each open object {@link #OBJECT}. */
    private final Deque<String> open = new ArrayDeque<>();

    private String field = "";
    private boolean afterValue;
    private boolean afterColon;
    private int at;

    private RelaxedJson(String text) {
        this.text = text;
        out = new StringBuilder(text.length() + text.length() / 4);
    }

    /** Whether a file starts as such an export does. */
    public static boolean recognizes(Source head) {
        Source start = new Source(head.file(), Arrays.copyOf(head.bytes(), Math.min(head.bytes().length, HEAD_BYTES)));
        return START.matcher(TextEncoding.decodeHead(start)).lookingAt();
    }

    /** The source as JSON, whichever flavour it is in. Throws {@link AssetException}. */
    public static Json parse(Source source) {
        return recognizes(source)
                ? Json.of(Source.ofText(source.file(), new RelaxedJson(TextEncoding.decode(source)).rewrite()))
                : Json.of(source);
    }

    private String rewrite() {
        while (at < text.length()) {
            char next = text.charAt(at);
            if (Character.isWhitespace(next)) {
                out.append(next);
                at++;
            } else if (",:]}".indexOf(next) >= 0) {
                punctuation(next);
            } else {
                out.append(afterValue ? "," : "");
                item(next);
                afterColon = false;
            }
        }
        return out.toString();
    }

    private void punctuation(char mark) {
        afterColon = mark == ':';
        afterValue = mark == ']' || mark == '}';
        if (afterValue) {
            open.poll();
        }
        out.append(mark);
        at++;
    }

    private void item(char first) {
        String container = open.isEmpty() ? "" : open.peek();
        boolean inObject = container.equals(OBJECT);
        if (first == '{' || first == '[') {
            open.push(first == '{' ? OBJECT : field);
            out.append(first);
            at++;
            afterValue = false;
            return;
        }
        boolean isName = inObject && !afterColon;
        boolean quoted = first == '"';
        String word = quoted ? quoted() : bare(isName ? ":\r\n" : ",]}\r\n");
        if (quoted || (!isName && isLiteral(word, inObject ? field : container))) {
            out.append(word);
        } else {
            out.append('"').append(word.replace("\"", "\\\"")).append('"');
        }
        field = isName ? word.replace("\"", "") : field;
        afterValue = !isName;
    }

    private static boolean isLiteral(String word, String field) {
        if (word.equals("null")) {
            return true;
        }
        if (word.equals("true") || word.equals("false")) {
            return !TEXT_FIELDS.contains(field);
        }
        // "skin" is a switch on a bone and a name on a linked mesh.
        return !TEXT_FIELDS.contains(field)
                && !field.equals("skin")
                && NUMBER.matcher(word).matches();
    }

    private String quoted() {
        int start = at++;
        while (at < text.length() && text.charAt(at) != '"') {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        at = Math.min(at + 1, text.length());
        return text.substring(start, at);
    }

    private String bare(String enders) {
        int start = at;
        while (at < text.length() && enders.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return text.substring(start, at).strip();
    }
}
