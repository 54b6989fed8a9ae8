package dev.kiln.pipeline.diff;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Words;
import dev.kiln.diff.Change;
import dev.kiln.io.Decimals;
import dev.kiln.json.JsonText;
import dev.kiln.pipeline.report.GithubReport;
import dev.kiln.text.Escapes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The forms in which {@code diff} prints. */
@Internal
public enum DiffFormat {
    TEXT,
    JSON,
    MARKDOWN,
    GITHUB;

    public String write(DiffResult result) {
        return switch (this) {
            case TEXT -> text(result);
            case JSON -> json(result);
            case MARKDOWN -> MarkdownDiff.write(result);
            case GITHUB -> github(result);
        };
    }

    private static String text(DiffResult result) {
        Map<String, List<String>> byFile = new TreeMap<>();
        result.changes()
                .forEach(it -> byFile.computeIfAbsent(it.file(), file -> new ArrayList<>())
                        .add(it.sentence()));
        result.budgets()
                .forEach(it -> byFile.computeIfAbsent(it.file(), file -> new ArrayList<>())
                        .add("budget " + it.sentence()));
        StringBuilder text = new StringBuilder();
        byFile.forEach((file, lines) -> {
            text.append(Escapes.printable(file)).append('\n');
            lines.forEach(
                    line -> text.append("  ").append(Escapes.printable(line)).append('\n'));
        });
        return text.append(result.summary()).append('\n').toString();
    }

    private static String json(DiffResult result) {
        List<Map<String, @Nullable Object>> budgets = result.budgets().stream()
                .map(it -> JsonText.object(
                        "file",
                        it.file(),
                        "budget",
                        it.budget().id(),
                        "before",
                        rounded(it.before()),
                        "after",
                        rounded(it.after())))
                .toList();
        return JsonText.pretty(JsonText.object(
                "changes", result.changes().stream().map(DiffFormat::json).toList(),
                "budgets", budgets,
                "bytes", JsonText.object("before", result.bytesBefore(), "after", result.bytesAfter()),
                "unreadable", result.unreadable()));
    }

    private static BigDecimal rounded(double figure) {
        return new BigDecimal(Decimals.format(figure, 2));
    }

    private static Map<String, @Nullable Object> json(FileChange found) {
        Change change = found.change();
        Map<String, @Nullable Object> members = JsonText.object(
                "file",
                found.file(),
                "part",
                Words.id(change.part()),
                "name",
                change.name(),
                "change",
                Words.id(change.kind()));
        if (change.formerName() != null) {
            members.putAll(JsonText.object("from", change.formerName(), "to", change.name()));
        }
        members.put("breaking", change.breaking());
        members.putAll(change.fields());
        members.put("detail", found.detail());
        return members;
    }

    /** Breaking changes come first, since GitHub annotates only so many. */
    private static String github(DiffResult result) {
        StringBuilder text = new StringBuilder();
        for (FileChange found : result.changes().stream()
                .sorted(Comparator.comparing(it -> !it.change().breaking()))
                .toList()) {
            Change change = found.change();
            // A removed part's line is one of the old file, and annotations go on the new.
            Location where = change.kind() == Change.Kind.REMOVED
                    ? Location.of(found.assets().latest().version().fileNamed(found.file()))
                    : change.where();
            String title = Words.id(change.part()) + " " + Words.id(change.kind());
            text.append(
                    GithubReport.annotation(change.breaking() ? "warning" : "notice", where, title, found.sentence()));
        }
        result.budgets()
                .forEach(it -> text.append(GithubReport.logLine("budget of " + it.file() + ": " + it.sentence())));
        return text.append(result.summary()).append('\n').toString();
    }
}
