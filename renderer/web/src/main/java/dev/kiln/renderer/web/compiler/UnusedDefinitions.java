package dev.kiln.renderer.web.compiler;

import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Drops what TeaVM's obfuscated output, on one line, defines and never uses. */
final class UnusedDefinitions {
    private static final Pattern NAME = Pattern.compile("(?<![\\w$.])[A-Z][\\w$]*");
    /** A function's or a class's definition, up to its body, where another comes before it in the same statement. */
    private static final Pattern DEFINITION =
            Pattern.compile(",([A-Z][\\w$]*)=(?:(?:\\([a-z,]*\\)|[a-z])=>|[A-Z][\\w$]*\\([\\w$]*\\)(?=[,;]))");
    /** The description of a class that has no methods to call on an instance. */
    private static final Pattern EMPTY_CLASS =
            Pattern.compile(",([A-Z][\\w$]*),0,[\\w$]+,\\[[\\w$,]*],\\d+,0,0,0(?=,)");

    private UnusedDefinitions() {}

    static String drop(String script) {
        Map<String, Long> uses = NAME.matcher(script)
                .results()
                .collect(Collectors.groupingBy(MatchResult::group, Collectors.counting()));
        StringBuilder kept = new StringBuilder();
        int from = 0;
        for (Matcher found = DEFINITION.matcher(script); found.find(); ) {
            if (found.start() >= from && uses.getOrDefault(found.group(1), 0L) == 1) {
                kept.append(script, from, found.start());
                from = endOfValue(script, found.end());
            }
        }
        kept.append(script, from, script.length());
        // Such a class is named only by its definition, which goes in the next round, and by its description.
        String shorter = EMPTY_CLASS
                .matcher(kept)
                .replaceAll(found ->
                        uses.getOrDefault(found.group(1), 0L) == 2 ? "" : Matcher.quoteReplacement(found.group()));
        return shorter.length() == script.length() ? script : drop(shorter);
    }

    /** The first comma or semicolon outside brackets and strings. */
    private static int endOfValue(String script, int start) {
        int depth = 0;
        for (int at = start; ; at++) {
            char letter = script.charAt(at);
            if (letter == '"' || letter == '\'') {
                do {
                    at += script.charAt(at) == '\\' ? 2 : 1;
                } while (script.charAt(at) != letter);
            } else if ("([{".indexOf(letter) >= 0) {
                depth++;
            } else if (")]}".indexOf(letter) >= 0) {
                depth--;
            } else if (depth == 0 && (letter == ',' || letter == ';')) {
                return at;
            }
        }
    }
}
