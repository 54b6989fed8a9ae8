package dev.kiln.cli.command;

import dev.kiln.pipeline.bundle.Bundler;
import dev.kiln.pipeline.job.Job;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bundle",
        description = "Copy finished assets under content-hashed names, with a manifest.json for PixiJS's Assets.init."
                + " Atlases and .kiln files are changed to name their pages' copies.",
        footer = {"  kiln bundle out/game -o public/assets", "  kiln bundle out/game sounds -o web --no-hash"})
final class BundleCommand extends KilnCommand {
    @Parameters(arity = "1..*", paramLabel = "PATH", description = "Files, or folders whose trees are kept.")
    private List<Path> paths = List.of();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "The folder for the copies and the manifest.")
    private Path output = Path.of("");

    @Option(names = "--no-hash", description = "Keep the files' names.")
    private boolean plainNames;

    @Override
    public void run(Job job) {
        new Bundler(job, output, !plainNames).run(paths);
    }
}
