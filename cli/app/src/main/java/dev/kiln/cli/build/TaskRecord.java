package dev.kiln.cli.build;

import dev.kiln.pipeline.job.Version;
import dev.kiln.text.Escapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The receipt of one run of a task: what it depended on and wrote. It counts only while every path still has the
 * recorded state, so it is safe to store before the outputs are in place.
 *
 * @param version see {@link Version#fingerprint}
 * @param task see {@link Task#identity}
 * @param source see {@link Task#source}
 */
record TaskRecord(String version, String task, String source, boolean succeeded, List<PathState> states) {
    private static final String HEADER = "kiln-receipt-1";

    List<PathState> outputs() {
        return states.stream().filter(PathState::isOutput).toList();
    }

    /** A heading, then a line for each path. */
    String text() {
        StringBuilder text =
                new StringBuilder(String.join(" ", HEADER, version, task, "" + succeeded, Escapes.oneLine(source)));
        for (PathState state : states) {
            text.append('\n').append(state.kind()).append(' ').append(state.value());
            text.append(' ').append(Escapes.oneLine(state.path()));
        }
        return text.append('\n').toString();
    }

    /** Empty if the text is no receipt. */
    static Optional<TaskRecord> parse(String text) {
        String[] lines = text.split("\n");
        String[] heading = lines.length == 0 ? lines : lines[0].split(" ", 5);
        if (heading.length < 5 || !heading[0].equals(HEADER)) {
            return Optional.empty();
        }
        List<PathState> states = new ArrayList<>();
        try {
            for (int i = 1; i < lines.length; i++) {
                int value = lines[i].indexOf(' ') + 1;
                int path = lines[i].indexOf(' ', value) + 1;
                states.add(new PathState(
                        PathState.Kind.valueOf(lines[i].substring(0, value - 1)),
                        lines[i].substring(value, path - 1),
                        Escapes.fromOneLine(lines[i].substring(path))));
            }
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            return Optional.empty();
        }
        boolean succeeded = heading[3].equals("true");
        return Optional.of(new TaskRecord(heading[1], heading[2], Escapes.fromOneLine(heading[4]), succeeded, states));
    }
}
