package dev.kiln.cli.command;

import dev.kiln.cli.build.ProjectSchema;
import dev.kiln.cli.init.Engine;
import dev.kiln.cli.init.ProjectTemplate;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.pipeline.job.Job;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write a first kiln.json from what a folder holds.",
        footer = {"  kiln init", "  kiln init art --engine pixi", "  kiln init --schema > kiln.schema.json"})
final class InitCommand extends KilnCommand {
    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The folder of your assets. Default: this one.")
    private Path folder = Path.of(".");

    @Option(
            names = "--engine",
            paramLabel = "NAME",
            description = "Build for pixi, phaser, cocos, laya, libgdx, godot, flax, spine or kiln."
                    + " Default: told from the project's files, or else kiln.")
    private @Nullable Engine engine;

    @Option(names = "--force", description = "Replace a kiln.json that is there.")
    private boolean force;

    @Option(names = "--schema", description = "Only print the JSON Schema of kiln.json.")
    private boolean schema;

    @Override
    public void run(Job job) {
        if (schema) {
            job.print(ProjectSchema.text(new StepCommands()));
            return;
        }
        Path file = folder.resolve("kiln.json").normalize();
        if (!force && !job.outputs().policy().overwrites() && job.inputs().isFile(file)) {
            throw new AssetException(
                    Rule.OUTPUT_CONFLICT,
                    Location.of(file),
                    "the file is already there",
                    "Pass --overwrite or --force to replace it.");
        }
        job.outputs().belongTo(null);
        job.outputs().policy().allow(file);
        job.outputs().write(file, ProjectTemplate.propose(folder, engine, job));
        job.outputs().commit();
        job.note("Wrote " + file + ". Look it over, then run \"kiln build " + folder + "\".");
    }
}
