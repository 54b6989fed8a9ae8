package dev.kiln.renderer.web.compiler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites TeaVM's obfuscated output, which makes it an eighth smaller when gzipped, and faster to call. */
final class RuntimeMinifier {
    private static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    private static final String STRING = "\"(?:\\\\.|[^\"\\\\])*+\"";

    /** A class's name, its superclass and its fields' first values. */
    private static final Pattern CONSTRUCTOR =
            Pattern.compile("function ([\\w$]+)\\(\\)\\{(?:let a=this;)?([\\w$]+)\\.call\\((?:a|this)\\);([^{}]*)}");
    /** A class that adds no field to its superclass. */
    private static final Pattern PLAIN_CLASS = Pattern.compile("(?<=[, ])([A-Z][\\w$]*)=[\\w$]+\\(([\\w$]+)\\)[,;]");
    /** Names of one letter are left, as JavaScript's own objects have some. */
    private static final Pattern FIELD = Pattern.compile("(?<=\\.)[A-Za-z][\\w$](?![\\w$])");

    private static final Pattern GLOBAL = Pattern.compile("(?<![\\w$.])[A-Z][\\w$]{1,2}(?![\\w$])");
    private static final Pattern DEFINITION = Pattern.compile("(?<=function )\\w+(?=\\()|(?<=[, ])[\\w$]+(?==[^=])");
    private static final Pattern EXPORTER =
            Pattern.compile("([\\w$]+)=\\w=>function\\(\\)\\{return \\w\\.apply\\(null,\\[this]");
    private static final String EXPORTS = "export\\{[^}]*?([\\w$]+) as loadRig[^}]*};";
    /** A function that only passes its parameters on to another. */
    private static final Pattern FORWARDER =
            Pattern.compile("(?<=[, ])([A-Z][\\w$]*)=\\(?([a-z,]+)\\)?=>\\{return ([\\w$.]+)\\(\\2\\);}");

    private RuntimeMinifier() {}

    static String minify(String compiled) {
        String script = compiled.replaceAll("(?<![\\w$])\\R|\\R(?![\\w$])", "").replace('\n', ' ');
        script = exportDirectly(script);
        script = renameGlobals(renameFields(UnusedDefinitions.drop(callMathDirectly(script))));
        // Engines take what is never assigned as a constant inside a function, but not at the top of a module.
        script = "export const loadRig=(()=>{" + script.replaceFirst(EXPORTS, "return $1") + "})();";
        script = replace(script, Pattern.compile("(?<=[;{}])(?<name>[a-z])=\\k<name>;"), found -> "");
        script = replace(script, Pattern.compile("(?<=\\d)\\.0(?!\\w)"), found -> "");
        script = replace(script, Pattern.compile("(?<=[^\\w$)\\]] ?) ?- -(?= ?[\\w$(])"), found -> "");
        script = replace(script, Pattern.compile("\\.data\\b"), found -> "._");
        script = script.replaceAll("=>\\{return ([^;{}\"]+);}", "=>$1");
        return replace(script, Pattern.compile("(?<=[^;{):]);(?=})"), found -> "") + "\n";
    }

    /** TeaVM's wrapper allocates two arrays a call. No exported method has more than five parameters. */
    private static String exportDirectly(String script) {
        String wrapper =
                EXPORTER.matcher(script).results().findFirst().orElseThrow().group(1);
        return script.replaceAll(
                "(?<=[=:])" + Pattern.quote(wrapper) + "\\(([\\w$]+)\\)",
                "function(p,q,r,s,t){return $1(this,p,q,r,s,t);}");
    }

    /** TeaVM reaches Math through up to three functions, which use up what an engine is willing to inline. */
    private static String callMathDirectly(String script) {
        Map<String, String> targets = new HashMap<>();
        FORWARDER.matcher(script).results().forEach(found -> targets.put(found.group(1), found.group(3)));
        return replace(script, Pattern.compile("(?<![\\w$.])[A-Z][\\w$]*(?=\\()"), found -> {
            String target = found.group();
            while (targets.containsKey(target)) {
                target = targets.get(target);
            }
            return target.startsWith("Math.") ? target : found.group();
        });
    }

    /** TeaVM gives each field a name of its own. Numbering them within each class makes classes look alike. */
    private static String renameFields(String script) {
        Map<String, String> superclasses = new HashMap<>();
        Map<String, List<String>> fields = new HashMap<>();
        PLAIN_CLASS
                .matcher(script)
                .results()
                .forEach(found -> superclasses.putIfAbsent(found.group(1), found.group(2)));
        CONSTRUCTOR.matcher(script).results().forEach(found -> {
            superclasses.put(found.group(1), found.group(2));
            fields.put(found.group(1), matches(FIELD, found.group(3)));
        });
        Map<String, String> names = new HashMap<>();
        fields.forEach((type, own) -> {
            int number = 0;
            for (String above = superclasses.get(type); above != null; above = superclasses.get(above)) {
                number += fields.getOrDefault(above, List.of()).size();
            }
            for (String field : own) {
                names.put(field, "_" + LETTERS.charAt(number++));
            }
        });
        return replace(script, FIELD, found -> names.getOrDefault(found.group(), found.group()));
    }

    /** Names in the order of their definitions compress better than names in the order of their frequency. */
    private static String renameGlobals(String script) {
        List<String> free = new ArrayList<>();
        for (String first : List.of("", "A", "B")) {
            for (String second : LETTERS.split("")) {
                for (String third : (LETTERS + "0123456789_$").split("")) {
                    if (!first.isEmpty() || Character.isUpperCase(second.charAt(0))) {
                        free.add(first + second + third);
                    }
                }
            }
        }
        Map<String, String> names = new HashMap<>();
        for (String name : matches(DEFINITION, script.replaceAll(STRING, ""))) {
            if (GLOBAL.matcher(name).matches()) {
                names.putIfAbsent(name, free.get(names.size()));
            }
        }
        return replace(script, GLOBAL, found -> names.getOrDefault(found.group(), keep(found.group())));
    }

    /** For JavaScript's own names, and those that are declared with no value. */
    private static String keep(String name) {
        return List.of("Map", "Set", "NaN").contains(name) ? name : "$" + name;
    }

    private static List<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(MatchResult::group).toList();
    }

    /** Leaves string literals as they are. */
    private static String replace(String script, Pattern pattern, Function<MatchResult, String> replacement) {
        return Pattern.compile("(" + STRING + ")|" + pattern.pattern())
                .matcher(script)
                .replaceAll(found ->
                        Matcher.quoteReplacement(found.group(1) != null ? found.group() : replacement.apply(found)));
    }
}
