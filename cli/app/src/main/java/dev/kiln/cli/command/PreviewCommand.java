package dev.kiln.cli.command;

import dev.kiln.io.FileNames;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.pipeline.viewer.Viewer;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "preview",
        description = "Write one page that plays an asset in a browser. It opens from disk, and needs no other file.",
        footer = {"  kiln preview hero.json -o hero.html", "  kiln preview hero.kiln --animation jump -o jump.html"})
final class PreviewCommand extends KilnCommand {
    @Parameters(paramLabel = "FILE", description = "Any asset that Kiln reads.")
    private Path file;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "The .html file.")
    private Path output;

    @Option(names = "--animation", paramLabel = "NAME", description = "The one to open with. Default: the likeliest.")
    private @Nullable String animation;

    @Option(names = "--skin", paramLabel = "NAME", description = "The one to open with. Repeat it to combine skins.")
    private List<String> skins = List.of();

    @Mixin
    private AssetOptions assets;

    @Override
    public void run(Job job) {
        UsageException.require(FileNames.extension(output).matches("html?"), "the name of the page must end in .html");
        Viewer.write(job, file, assets.toOpenOptions(), animation, skins, output);
    }
}
