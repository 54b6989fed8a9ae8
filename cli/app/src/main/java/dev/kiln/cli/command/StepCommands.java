package dev.kiln.cli.command;

import dev.kiln.cli.build.BuildCommands;
import dev.kiln.cli.build.PerAssetCommand;
import dev.kiln.pipeline.job.Job;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;

/** Gives a build the ordinary commands. */
final class StepCommands implements BuildCommands {
    @Override
    public CommandSpec describe(String command) {
        return Commands.parser(command).getCommandSpec();
    }

    @Override
    public Consumer<Job> whole(String command, List<String> arguments) {
        return Commands.parse(Commands.parser(command), arguments)::run;
    }

    @Override
    public PerAssetCommand perAsset(String command, List<String> arguments) {
        return (PerAssetCommand) Commands.parse(Commands.parser(command), arguments);
    }
}
