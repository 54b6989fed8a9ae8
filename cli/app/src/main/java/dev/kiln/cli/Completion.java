package dev.kiln.cli;

import dev.kiln.cli.command.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Writes the completion script for Bash and Zsh that goes into the release archive. */
final class Completion {
    private Completion() {}

    /** The argument is the file to write. */
    public static void main(String[] args) throws IOException {
        CommandLine kiln = new CommandLine(CommandSpec.create().name("kiln").mixinStandardHelpOptions(true));
        for (String name : Commands.names()) {
            kiln.addSubcommand(name, Commands.parser(name).setCommandName(name));
        }
        Files.writeString(Path.of(args[0]), AutoComplete.bash("kiln", kiln));
    }
}
