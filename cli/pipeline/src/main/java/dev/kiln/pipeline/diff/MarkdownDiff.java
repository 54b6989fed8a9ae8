package dev.kiln.pipeline.diff;

import dev.kiln.diagnostic.Words;
import dev.kiln.diff.Change;
import dev.kiln.io.Decimals;
import dev.kiln.text.Escapes;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;

/** The changes as GitHub's Markdown, for a pull request's comment or a job's summary. */
final class MarkdownDiff {
    /** A comment holds 65,536 characters. Bytes are counted, and room is left for a workflow's own lines. */
    private static final int MOST_BYTES = 60_000;

    /** What a long table of changes leaves for the budgets. */
    private static final int BUDGET_BYTES = 10_000;

    private static final int LONGEST_CELL = 400;

    private final StringBuilder text = new StringBuilder();
    private int bytes;

    private MarkdownDiff() {}

    static String write(DiffResult result) {
        MarkdownDiff page = new MarkdownDiff();
        page.append("### Art changes\n\n" + result.summary() + "\n");
        List<String> changes = result.changes().stream()
                .sorted(Comparator.comparing(it -> !it.change().breaking()))
                .map(MarkdownDiff::row)
                .toList();
        page.addTable(
                "| File | Part | Name | Change | Detail |\n|---|---|---|---|---|\n",
                changes,
                "change",
                MOST_BYTES - BUDGET_BYTES);
        List<String> budgets = result.budgets().stream()
                .map(it -> row(
                        code(it.file()),
                        it.budget().id(),
                        it.textOf(it.before()),
                        it.textOf(it.after()),
                        it.difference()))
                .toList();
        page.addTable(
                "| File | Budget | Before | After | Difference |\n|---|---|--:|--:|--:|\n",
                budgets,
                "budget",
                MOST_BYTES);
        return page.text.toString();
    }

    private static String row(FileChange found) {
        Change change = found.change();
        String name = (change.formerName() == null ? "" : code(change.formerName()) + " to ") + code(change.name());
        String kind = Words.id(change.kind()) + (change.breaking() ? ", **breaking**" : "");
        return row(
                code(found.file()),
                Words.id(change.part()),
                name,
                kind,
                found.detail().isEmpty() ? "" : code(found.detail()));
    }

    private static String row(String... cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    /** Only in a code span does GitHub leave links, mentions, issue numbers, emoji and HTML alone. */
    private static String code(String raw) {
        String text = Escapes.printable(raw);
        if (text.codePointCount(0, text.length()) > LONGEST_CELL) {
            text = text.substring(0, text.offsetByCodePoints(0, LONGEST_CELL)) + "...";
        }
        String fence = "`";
        while (text.contains(fence)) {
            fence += "`";
        }
        String padding = fence.length() > 1 || text.isBlank() ? " " : "";
        // A table is cut at its bars before spans are read. Renderers differ on a bar behind a backslash.
        return fence + padding + text.replace("\\|", "\\ |").replace("|", "\\|") + padding + fence;
    }

    private void addTable(String head, List<String> rows, String noun, int limit) {
        if (rows.isEmpty()) {
            return;
        }
        append("\n" + head);
        int shown = 0;
        while (shown < rows.size() && bytes + sizeOf(rows.get(shown)) <= limit) {
            append(rows.get(shown++));
        }
        if (shown < rows.size()) {
            append("\nAnd " + Decimals.count(rows.size() - shown, "more " + noun) + ", which `--format text` lists.\n");
        }
    }

    private void append(String part) {
        text.append(part);
        bytes += sizeOf(part);
    }

    private static int sizeOf(String part) {
        return part.getBytes(StandardCharsets.UTF_8).length;
    }
}
