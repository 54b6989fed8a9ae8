package dev.kiln.cli.batch;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostic;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Standard output and standard error, with a progress line if the second is a terminal. Safe to share. */
@Internal
public final class Console {
    private static final int BAR_WIDTH = 24;
    private static final String CLEAR_LINE = "\r\u001b[K";

    private static final Pattern FAULT = Pattern.compile(": (error|warning) [a-z-]+: ");

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean terminal;
    private final boolean colored;
    private final Set<String> faultsSaid = new HashSet<>();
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

    /** Writes text as it is to standard output. */
    public synchronized void result(String text) {
        clearProgress();
        out.print(text);
        if (out.checkError()) {
            throw new MachineException("cannot write to standard output");
        }
    }

    /** Writes a line to standard error. */
    public synchronized void message(String line) {
        clearProgress();
        err.print(line + "\n");
        err.flush();
    }

    /** Writes a fault to standard error, unless another piece of work has met the same one. */
    public synchronized void diagnostic(Diagnostic diagnostic) {
        if (!faultsSaid.add(printable(diagnostic.toString()))) {
            return;
        }
        String label = diagnostic.severity().id() + " " + diagnostic.rule().id();
        if (colored) {
            label = (diagnostic.isError() ? "\u001b[1;31m" : "\u001b[1;33m") + label + "\u001b[0m";
        }
        message(printable(diagnostic.where().toString()) + ": " + label + ": " + printable(diagnostic.message()));
    }

    /** What was said on another console, without the faults that this one has had. The rest count as said. */
    public synchronized String withoutRepeats(String said) {
        return said.lines()
                .filter(line -> !FAULT.matcher(line).find() || faultsSaid.add(line))
                .map(line -> line + "\n")
                .collect(Collectors.joining());
    }

    /** Starts a new run, whose faults are all news. */
    public synchronized void forgetFaults() {
        faultsSaid.clear();
    }

    /** Text from an asset with its control characters spelt out, so that it can neither break a line nor fake one. */
    public static String printable(String text) {
        StringBuilder plain = new StringBuilder();
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (Character.isISOControl(c)) {
                plain.append(c == '\n' ? "\\n" : "\\x" + HexFormat.of().toHexDigits((byte) c));
            } else {
                plain.append(c);
            }
        }
        return plain.toString();
    }

    synchronized void progress(String label, long done, long total) {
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

    synchronized void clearProgress() {
        if (!progress.isEmpty()) {
            progress = "";
            err.print(CLEAR_LINE);
            err.flush();
        }
    }
}
