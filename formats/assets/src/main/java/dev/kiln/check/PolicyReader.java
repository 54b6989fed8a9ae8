package dev.kiln.check;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.diagnostic.Suggestions;
import dev.kiln.diagnostic.Words;
import dev.kiln.image.AlphaMode;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.spine.version.SpineVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the {@code validation} object of a {@code kiln.json}. */
final class PolicyReader {
    private static final String SECTION = "validation";
    private static final List<String> SETTINGS =
            List.of("spine-version", "alpha", "allow-rotation", "budgets", "required", "loops", "rules");
    private static final Pattern SIZE = Pattern.compile("(\\d{1,12}(?:\\.\\d{1,6})?) ?(?:([kKMG])(i?))?B");

    private final Diagnostics diagnostics;

    PolicyReader(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
    }

    /** The block for all files, and then the overrides in their order. */
    List<Policy.Block> read(Source config) {
        List<Policy.Block> blocks = new ArrayList<>();
        attempt(() -> {
            Json root = Json.withComments(config);
            root.members().forEach(member -> attempt(() -> refuseStray(member)));
            Json section = root.get(SECTION);
            blocks.add(new Policy.Block(List.of(), expectations(section, "overrides")));
            for (Json override : section.get("overrides").elements()) {
                attempt(() -> blocks.add(override(override)));
            }
        });
        return blocks;
    }

    /** A setting in the wrong place would otherwise be ignored silently. */
    private static void refuseStray(Json member) {
        String key = member.key();
        if (SETTINGS.contains(key) || key.equals("overrides")) {
            throw invalid(member, "\"" + key + "\" has no effect here", "Move it into \"" + SECTION + "\".");
        }
        boolean near = Suggestions.nearest(key, List.of(SECTION, "validate")).isPresent();
        if (near && !key.equals(SECTION)) {
            throw invalid(member, "\"" + key + "\" is no key of kiln.json", "Did you mean \"" + SECTION + "\"?");
        }
    }

    private Policy.Block override(Json override) {
        Expectations expectations = expectations(override, "paths");
        List<NamePattern> paths = oneOrMany(override.get("paths")).stream()
                .map(path -> NamePattern.of(path.asString().replace('\\', '/'), path.location()))
                .toList();
        if (paths.isEmpty()) {
            throw invalid(override, "this override has no \"paths\"", "List the files that it is for.");
        }
        return new Policy.Block(paths, expectations);
    }

    private Expectations expectations(Json block, String ownKey) {
        Expectations expectations = new Expectations();
        List<String> keys = Stream.concat(SETTINGS.stream(), Stream.of(ownKey)).toList();
        for (Json setting : block.members()) {
            attempt(() -> set(expectations, choice(setting, setting.key(), "setting", keys, key -> key), setting));
        }
        return expectations;
    }

    private void set(Expectations expectations, String key, Json value) {
        switch (key) {
            case "spine-version" -> expectations.runtime = version(value);
            case "alpha" ->
                expectations.alpha =
                        choice(value, value.asString(), "alpha mode", List.of(AlphaMode.values()), Words::id);
            case "allow-rotation" -> expectations.allowRotation = value.asBoolean(true);
            case "budgets" -> value.members().forEach(member -> attempt(() -> setLimit(expectations, member)));
            case "required" -> value.members().forEach(member -> attempt(() -> require(expectations, member)));
            case "loops" ->
                oneOrMany(value).forEach(it -> expectations.loops.add(NamePattern.of(it.asString(), it.location())));
            case "rules" -> value.members().forEach(member -> attempt(() -> setSeverity(expectations, member)));
            default -> {} // The block's own key, which its caller reads.
        }
    }

    private static SpineVersion version(Json value) {
        String text = value.isNumber() ? Float.toString(value.asFloat()) : value.asString();
        return SpineVersion.parse(text)
                .orElseThrow(() -> invalid(
                        value,
                        "\"" + text + "\" is no Spine version that Kiln knows",
                        oneOf(Stream.of(SpineVersion.values())
                                .map(String::valueOf)
                                .toList())));
    }

    private static void setLimit(Expectations expectations, Json member) {
        // A budget may also go by the name of its rule.
        String id = member.key().replaceFirst("^budget-", "");
        Budget budget = choice(member, id, "budget", List.of(Budget.values()), Budget::id);
        expectations.limits.put(budget, limit(budget, member));
    }

    private static double limit(Budget budget, Json value) {
        if (value.isAbsent()) {
            return Double.POSITIVE_INFINITY;
        }
        if (value.isNumber() && value.asDouble() >= 0) {
            return value.asDouble();
        }
        Matcher size = SIZE.matcher(value.isString() ? value.asString() : "");
        if (!budget.isInBytes() || !size.matches()) {
            throw value.expected(budget.isInBytes() ? "a number of bytes, or a size such as \"16 MB\"" : "0 or more");
        }
        int power = size.group(2) == null ? 0 : 1 + "KMG".indexOf(size.group(2).toUpperCase(Locale.ROOT));
        int base = "i".equals(size.group(3)) ? 1024 : 1000;
        return Math.rint(Double.parseDouble(size.group(1)) * StrictMath.pow(base, power));
    }

    private static void require(Expectations expectations, Json member) {
        NameKind kind = choice(member, member.key(), "kind of name", List.of(NameKind.values()), it -> it.noun() + "s");
        expectations.require(
                kind, oneOrMany(member).stream().map(Json::asString).toList());
    }

    private static void setSeverity(Expectations expectations, Json member) {
        Rule rule = choice(member, member.key(), "rule", List.of(Rule.values()), Rule::id);
        String level = choice(member, member.asString(), "level", List.of("error", "warning", "info", "off"), it -> it);
        expectations.severities.put(
                rule,
                Stream.of(Severity.values()).filter(it -> it.id().equals(level)).findFirst());
    }

    /** One string, or an array of them. */
    private static List<Json> oneOrMany(Json value) {
        return value.isString() ? List.of(value) : value.elements();
    }

    private static <T> T choice(Json where, String name, String what, List<T> choices, Function<T, String> nameOf) {
        List<String> names = choices.stream().map(nameOf).toList();
        if (names.contains(name)) {
            return choices.get(names.indexOf(name));
        }
        String otherwise = choices.get(0) instanceof Rule ? "\"kiln validate --rules\" lists them." : oneOf(names);
        throw invalid(
                where, "there is no " + what + " \"" + name + "\"", Suggestions.didYouMean(name, names, otherwise));
    }

    private static String oneOf(List<String> names) {
        return "Use one of: " + String.join(", ", names) + ".";
    }

    private static AssetException invalid(Json where, String problem, String remedy) {
        return where.fault(Rule.CONFIG_INVALID, problem, remedy);
    }

    private void attempt(Runnable work) {
        try {
            work.run();
        } catch (AssetException e) {
            Diagnostic fault = e.diagnostic();
            diagnostics.add(Rule.CONFIG_INVALID, fault.where(), fault.problem(), fault.remedy());
        }
    }
}
