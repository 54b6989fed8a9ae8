package dev.kiln.cli.build;

import dev.kiln.Internal;
import dev.kiln.cli.batch.Divisible;
import dev.kiln.cli.batch.Job;
import dev.kiln.cli.batch.UsageException;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;

/** The commands that steps run. The methods that take arguments throw a {@link UsageException} if they are wrong. */
@Internal
public interface Toolbox {
    CommandSpec describe(String command);

    Consumer<Job> whole(String command, List<String> arguments);

    Divisible divided(String command, List<String> arguments);
}
