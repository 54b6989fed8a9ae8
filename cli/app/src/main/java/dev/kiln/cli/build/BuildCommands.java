package dev.kiln.cli.build;

import dev.kiln.Internal;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;

/** The commands that steps run. The methods that take arguments throw a {@link UsageException} if they are wrong. */
@Internal
public interface BuildCommands {
    CommandSpec describe(String command);

    Consumer<Job> whole(String command, List<String> arguments);

    PerAssetCommand perAsset(String command, List<String> arguments);
}
