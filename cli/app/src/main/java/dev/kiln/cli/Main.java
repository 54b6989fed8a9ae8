package dev.kiln.cli;

import dev.kiln.Internal;
import dev.kiln.cli.command.Commands;
import dev.kiln.cli.command.KilnCommand;
import dev.kiln.cli.console.Console;
import dev.kiln.image.EncoderUnavailableException;
import dev.kiln.pipeline.job.MachineException;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.pipeline.job.Version;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;

/** Runs one command and turns its outcome into an exit code. */
@Internal
public final class Main {
    private static final int DONE = 0;
    private static final int REJECTED = 1;
    private static final int WRONG_ARGUMENTS = 2;
    private static final int MACHINE_FAILED = 3;
    private static final int OUR_BUG = 70;

    private static final List<String> LEADING_FLAGS = List.of("-q", "--quiet", "-v", "--verbose");
    private static final String VERSION_LINE = "kiln " + Version.NUMBER + "\n";

    private static final String ASCII_LOCALE =
            "Java cannot open a non-ASCII file name in this locale. Set LC_ALL=C.UTF-8, or use the kiln launcher.";

    private Main() {}

    public static void main(String[] args) throws InterruptedException {
        System.setProperty("java.awt.headless", "true");
        // picocli would otherwise look for Groovy, and for converters that no option uses, on every start.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
        Preload preload = new Preload(List.of(args));
        if (args.length > 1) {
            preload.start();
        }
        int exit = run(List.of(args), Console.ofProcess());
        // A native library that is half unpacked would stay in the temporary folder.
        preload.join();
        System.exit(exit);
    }

    /** Returns the exit code. */
    public static int run(List<String> arguments, Console console) {
        int at = commandPosition(arguments);
        if (at >= arguments.size()) {
            console.message(Commands.overview().stripTrailing());
            return WRONG_ARGUMENTS;
        }
        String name = arguments.get(at);
        List<String> rest = new ArrayList<>(arguments);
        rest.remove(at);
        try {
            if (!decodesEveryName() && String.join(" ", rest).indexOf('\ufffd') >= 0) {
                throw new MachineException(ASCII_LOCALE);
            }
            return dispatch(name, rest, console);
        } catch (UsageException e) {
            String command = Commands.names().contains(name) ? "kiln " + name : "kiln";
            console.message(command + ": " + e.getMessage() + "\nRun \"" + command + " --help\" for usage.");
            return WRONG_ARGUMENTS;
        } catch (MachineException | UncheckedIOException | EncoderUnavailableException e) {
            console.message("kiln: " + e.getMessage());
            return MACHINE_FAILED;
        } catch (RuntimeException | Error e) {
            if (e instanceof InvalidPathException && !decodesEveryName()) {
                console.message("kiln: " + ASCII_LOCALE);
                return MACHINE_FAILED;
            }
            StringWriter trace = new StringWriter();
            e.printStackTrace(new PrintWriter(trace));
            console.message("kiln: this is a bug in Kiln. Please report it with the command and its input.\n" + trace);
            return OUR_BUG;
        }
    }

    /** Java takes the encoding of file names from the locale as it starts. The launcher picks one that works. */
    private static boolean decodesEveryName() {
        return !System.getProperty("sun.jnu.encoding", "").equals("ANSI_X3.4-1968");
    }

    /** The options that all commands share may stand before the command's name. */
    private static int commandPosition(List<String> arguments) {
        int at = 0;
        while (at < arguments.size()) {
            String argument = arguments.get(at);
            if (argument.equals("--threads")) {
                at += 2;
            } else if (LEADING_FLAGS.contains(argument) || argument.startsWith("--threads=")) {
                at++;
            } else {
                break;
            }
        }
        return at;
    }

    private static int dispatch(String name, List<String> arguments, Console console) {
        switch (name) {
            case "--version", "-V" -> console.result(VERSION_LINE);
            case "--help", "-h", "help" ->
                console.result(arguments.isEmpty() ? Commands.overview() : usage(Commands.parser(arguments.get(0))));
            default -> {
                return runCommand(Commands.parser(name), arguments, console);
            }
        }
        return DONE;
    }

    private static int runCommand(CommandLine parser, List<String> arguments, Console console) {
        KilnCommand command = Commands.parse(parser, arguments);
        if (parser.isUsageHelpRequested() || parser.isVersionHelpRequested()) {
            console.result(parser.isUsageHelpRequested() ? usage(parser) : VERSION_LINE);
            return DONE;
        }
        List<CommandLine.Model.PositionalParamSpec> files =
                parser.getParseResult().matchedPositionals();
        Path subject = Path.of(
                files.isEmpty() ? "." : files.get(0).originalStringValues().get(0));
        return command.newJob(console).run(subject, command::run) ? DONE : REJECTED;
    }

    private static String usage(CommandLine parser) {
        return parser.getUsageMessage(CommandLine.Help.Ansi.OFF);
    }
}
