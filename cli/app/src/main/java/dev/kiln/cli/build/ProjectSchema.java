package dev.kiln.cli.build;

import dev.kiln.Internal;
import dev.kiln.check.Budget;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.json.JsonText;
import dev.kiln.pipeline.job.Resources;
import dev.kiln.spine.version.SpineVersion;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** The JSON Schema of {@code kiln.json}: {@code kiln.schema.json}, with the steps that the commands' options make. */
@Internal
public final class ProjectSchema {
    private static final String FILE_NAME = "kiln.schema.json";

    private ProjectSchema() {}

    public static String text(BuildCommands commands) {
        Json fixed = Json.of(Source.ofText(Path.of(FILE_NAME), Resources.text(ProjectSchema.class, FILE_NAME)));
        Map<String, @Nullable Object> definitions = members(fixed.get("definitions"));
        definitions.put(
                "rule",
                JsonText.object("enum", Stream.of(Rule.values()).map(Rule::id).toList()));
        definitions.put("budgets", budgets());
        definitions.put("spine-version", spineVersion());
        List<Object> steps = new ArrayList<>();
        definitions.put("step", JsonText.object("type", "object", "anyOf", steps));
        for (StepKind kind : StepKind.values()) {
            steps.add(reference(kind.command() + "-step"));
            definitions.put(kind.command() + "-step", step(kind, commands.describe(kind.command())));
        }
        Map<String, @Nullable Object> schema = members(fixed);
        schema.put("definitions", definitions);
        return JsonText.pretty(schema);
    }

    private static Map<String, @Nullable Object> spineVersion() {
        List<String> versions =
                Stream.of(SpineVersion.values()).map(String::valueOf).toList();
        String pattern = "^\\s*(" + String.join("|", versions).replace(".", "\\.") + ")(?!\\d)";
        Object number =
                JsonText.object("enum", versions.stream().map(BigDecimal::new).toList());
        return JsonText.object("anyOf", List.of(number, JsonText.object("type", "string", "pattern", pattern)));
    }

    private static Map<String, @Nullable Object> step(StepKind kind, CommandSpec command) {
        List<String> required = new ArrayList<>(List.of(kind.command()));
        Map<String, @Nullable Object> properties =
                JsonText.object(kind.command(), reference("paths"), Step.EXCLUDE, reference(Step.EXCLUDE));
        Map<String, @Nullable Object> negations = JsonText.object();
        StepArguments.stepOptions(command).forEach((key, option) -> {
            boolean negative = option.longestName().startsWith("--no-");
            String description = String.join(" ", option.description());
            Map<String, @Nullable Object> property =
                    JsonText.object("description", (negative ? "When false: " : "") + description);
            property.putAll(new OptionValues(key, option).schema());
            properties.put(key, property);
            if (StepArguments.isSwitch(option)) {
                negations.put("^no-" + key + "$", JsonText.object("type", "boolean"));
            }
            if (option.required()) {
                required.add(key);
            }
        });
        return closedObject("required", required, properties, negations);
    }

    private static Map<String, @Nullable Object> budgets() {
        Map<String, @Nullable Object> limits = JsonText.object();
        Map<String, @Nullable Object> byRuleName = JsonText.object();
        for (Budget budget : Budget.values()) {
            limits.put(budget.id(), reference(budget.isInBytes() ? "bytes" : "limit"));
            byRuleName.put("^budget-" + budget.id() + "$", limits.get(budget.id()));
        }
        return closedObject("type", List.of("object", "null"), limits, byRuleName);
    }

    /** A schema with one more keyword, that allows only these properties. */
    private static Map<String, @Nullable Object> closedObject(
            String keyword, Object value, Object named, Object matched) {
        return JsonText.object(
                keyword, value, "additionalProperties", false, "properties", named, "patternProperties", matched);
    }

    private static Map<String, @Nullable Object> reference(String definition) {
        return JsonText.object("$ref", "#/definitions/" + definition);
    }

    private static Map<String, @Nullable Object> members(Json object) {
        Map<String, @Nullable Object> members = JsonText.object();
        object.members().forEach(member -> members.put(member.key(), plain(member)));
        return members;
    }

    /** The numbers of the fixed part are all whole. */
    private static Object plain(Json value) {
        if (value.isObject()) {
            return members(value);
        }
        if (value.isArray()) {
            return value.elements().stream().map(ProjectSchema::plain).toList();
        }
        return value.isString()
                ? value.asString()
                : value.isNumber() ? (Object) value.asInt() : (Object) value.asBoolean(false);
    }
}
