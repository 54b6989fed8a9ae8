package dev.kiln.pipeline.report;

import dev.kiln.Internal;
import dev.kiln.check.Budget;
import dev.kiln.diagnostic.Rule;
import dev.kiln.pipeline.job.Resources;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a rule is for, in whole sentences.
 *
 * @param harm why it hurts in a game
 */
@Internal
public record RuleGuide(Rule rule, String catches, String harm, String remedy) {
    private static final Map<Rule, RuleGuide> ALL = load();

    public static RuleGuide of(Rule rule) {
        return Objects.requireNonNull(ALL.get(rule), () -> "rules.txt does not describe " + rule.id());
    }

    /** One line for each rule. */
    public static String overview() {
        return Stream.of(Rule.values())
                .map(rule -> String.format(Locale.ROOT, "%-28s%-9s%s", rule.id(), of(rule).level(), of(rule).catches()))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    /** The default severity, or "budget". */
    public String level() {
        return budgets().isEmpty() ? rule.defaultSeverity().id() : "budget";
    }

    /** The text of {@code --explain}. */
    public String explanation() {
        String setting = budgets().isEmpty()
                ? "\"rules\": {\"" + rule.id() + "\": \"error\" | \"warning\" | \"info\" | \"off\"}"
                : budgets().stream()
                        .map(budget -> "\"" + budget.id() + "\": N")
                        .collect(Collectors.joining(", ", "\"budgets\": {", "}"));
        return rule.id() + " (" + level() + ")\n\nCatches:    " + catches + "\nWhy:        " + harm + "\nWhat to do: "
                + remedy + "\n\nIn kiln.json, under \"validation\": " + setting + "\n";
    }

    private List<Budget> budgets() {
        return Stream.of(Budget.values())
                .filter(budget -> budget.rule() == rule)
                .toList();
    }

    /** The file has a paragraph of four lines for each rule: its id, and then the three texts. */
    private static Map<Rule, RuleGuide> load() {
        Map<Rule, RuleGuide> guides = new EnumMap<>(Rule.class);
        List<String> lines = Resources.text(RuleGuide.class, "rules.txt")
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        for (int at = 0; at < lines.size(); at += 4) {
            Rule rule = Rule.withId(lines.get(at)).orElseThrow();
            guides.put(rule, new RuleGuide(rule, lines.get(at + 1), lines.get(at + 2), lines.get(at + 3)));
        }

        return guides;
    }
}
