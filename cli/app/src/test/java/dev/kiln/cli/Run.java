package dev.kiln.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.console.Console;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;

/** One run of the command line, in this process. */
public record Run(int exit, String out, String err) {
    /** Each argument is passed as its text, so paths and numbers may be given as they are. */
    public static Run kiln(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Console console = new Console(new PrintWriter(out), new PrintWriter(err), false);
        int exit = Main.run(Arrays.stream(arguments).map(String::valueOf).toList(), console);
        return new Run(exit, out.toString(), err.toString());
    }

    public Run succeeds() {
        return exitsWith(0);
    }

    public Run exitsWith(int expected) {
        assertThat(exit).as("exit code of a run that said:%n%s%s", out, err).isEqualTo(expected);
        return this;
    }

    /** Standard output as JSON. */
    public Json json() {
        return Json.of(Source.ofText(Path.of("stdout"), out));
    }
}
