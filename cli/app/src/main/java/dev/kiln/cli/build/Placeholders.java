package dev.kiln.cli.build;

import dev.kiln.asset.Candidate;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Suggestions;
import dev.kiln.io.FileNames;
import dev.kiln.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words in braces by which a step's options name the match that a task is about. */
final class Placeholders {
    private static final List<String> NAMES = List.of("{name}", "{path}", "{dir}");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(name|path|dir)\\}");
    private static final Pattern ANY_WORD = Pattern.compile("\\{[a-z]+\\}");

    private Placeholders() {}

    static boolean occurIn(String text) {
        return PLACEHOLDER.matcher(text).find();
    }

    /** The text before the first placeholder. */
    static String fixedStart(String text) {
        Matcher first = PLACEHOLDER.matcher(text);
        return first.find() ? text.substring(0, first.start()) : text;
    }

    static String fill(String text, Candidate match, boolean isFolder) {

        Path absolute = FileNames.absolute(match.path());
        String name = isFolder ? FileNames.name(absolute) : FileNames.baseName(absolute);
        String relative = match.relative();
        String folders = relative.substring(0, relative.lastIndexOf('/') + 1);
        String dir = folders.isEmpty() ? "." : folders.substring(0, folders.length() - 1);
        Map<String, String> values = Map.of("name", name, "path", folders + name, "dir", dir);
        return PLACEHOLDER.matcher(text).replaceAll(word -> Matcher.quoteReplacement(values.get(word.group(1))));
    }

    /** Throws for a word in braces that is no placeholder, unless it passes the test with the path up to its name. */
    static void requireKnown(Json path, BiPredicate<String, String> isPartOfName) {
        String text = InputPattern.checked(path.asString(), path.location());
        Matcher word = ANY_WORD.matcher(text);
        while (word.find()) {
            String throughName = text.substring(0, (text + "/").indexOf('/', word.end()));
            if (!NAMES.contains(word.group())
                    && !(word.start() == 0 && ProjectPaths.isOutput(text))
                    && !isPartOfName.test(word.group(), throughName)) {
                throw path.fault(
                        Rule.CONFIG_INVALID,
                        word.group() + " means nothing here",
                        Suggestions.didYouMean(
                                word.group(), NAMES, "A path may start with {out}/ and hold {name}, {path} or {dir}."));
            }
        }
    }
}
