package dev.kiln.cli.console;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.pipeline.job.JobListener;
import dev.kiln.pipeline.job.MachineException;
import dev.kiln.text.Escapes;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Standard output and standard error, with a progress line if the second is a terminal. Safe to share. */
@Internal
public final class Console implements JobListener {
    private static final int BAR_WIDTH = 24;
    private static final String CLEAR_LINE = "\r\u001b[K";

    private static final Pattern FAULT = Pattern.compile(": (error|warning) [a-z-]+: ");

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean terminal;
    private final boolean colored;
    private final Set<String> faultsPrinted = new HashSet<>();
    private String progress = "";

    public Console(PrintWriter out, PrintWriter err, boolean terminal) {
        this.out = out;
        this.err = err;
        this.terminal = terminal;
        this.colored = terminal && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    }

    /** The process's own streams, as UTF-8 whatever the locale. */
    public static Console ofProcess() {
        return new Console(writer(FileDescriptor.out), writer(FileDescriptor.err), isTerminal());
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), false, StandardCharsets.UTF_8);
    }

    @SuppressWarnings("SystemConsoleNull") // From Java 22 on a console need not be a terminal, so it is asked.
    private static boolean isTerminal() {
        java.io.Console console = System.console();
        if (console == null || "dumb".equals(System.getenv("TERM"))) {
            return false;
        }
        try {
            return Boolean.TRUE.equals(
                    java.io.Console.class.getMethod("isTerminal").invoke(console));
        } catch (ReflectiveOperationException e) {
            return true;
        }
    }

    @Override
    public synchronized void result(String text) {
        clearProgress();
        out.print(text);
        if (out.checkError()) {
            throw new MachineException("cannot write to standard output");
        }
    }

    @Override
    public synchronized void message(String line) {
        clearProgress();
        err.print(line + "\n");
        err.flush();
    }

    /** Writes a fault to standard error, unless another piece of work has met the same one. */
    @Override
    public synchronized void diagnostic(Diagnostic diagnostic) {
        if (!faultsPrinted.add(Escapes.printable(diagnostic.toString()))) {
            return;
        }
        String label = diagnostic.severity().id() + " " + diagnostic.rule().id();
        if (colored) {
            label = (diagnostic.isError() ? "\u001b[1;31m" : "\u001b[1;33m") + label + "\u001b[0m";
        }
        message(Escapes.printable(diagnostic.where().toString()) + ": " + label + ": "
                + Escapes.printable(diagnostic.message()));
    }

    @Override
    public synchronized String withoutRepeats(String log) {
        return log.lines()
                .filter(line -> !FAULT.matcher(line).find() || faultsPrinted.add(line))
                .map(line -> line + "\n")
                .collect(Collectors.joining());
    }

    @Override
    public synchronized void forgetFaults() {
        faultsPrinted.clear();
    }

    @Override
    public synchronized void progress(String label, long done, long total) {
        if (!terminal || done >= total) {
            clearProgress();
            return;
        }
        int filled = (int) (BAR_WIDTH * done / total);
        String bar = "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] ";
        String line = bar + 100 * done / total + "% " + label;
        if (!line.equals(progress)) {
            progress = line;
            err.print(CLEAR_LINE + line);
            err.flush();
        }
    }

    @Override
    public synchronized void clearProgress() {
        if (!progress.isEmpty()) {
            progress = "";
            err.print(CLEAR_LINE);
            err.flush();
        }
    }
}
