package dev.kiln.cli.command;

import dev.kiln.cli.batch.Divisible;
import dev.kiln.cli.batch.Job;
import dev.kiln.cli.build.Toolbox;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;

/** Gives a build the ordinary commands. */
final class StepCommands implements Toolbox {
    @Override
    public CommandSpec describe(String command) {
        return Commands.parser(command).getCommandSpec();
    }

    @Override
    public Consumer<Job> whole(String command, List<String> arguments) {
        return Commands.parse(Commands.parser(command), arguments)::run;
    }

    @Override
    public Divisible divided(String command, List<String> arguments) {
        return (Divisible) Commands.parse(Commands.parser(command), arguments);
    }
}
