package dev.kiln.cli.command;

import dev.kiln.atlas.Atlases;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.io.Decimals;
import dev.kiln.io.Source;
import dev.kiln.packer.Unpacker;
import dev.kiln.pipeline.job.Job;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kiln unpack}. */
@Command(
        name = "unpack",
        description = "Cut an atlas back into loose images: upright, untrimmed, with straight alpha.",
        footer = {"  kiln unpack hero.atlas -o art/hero", "  kiln unpack ui.json -o art/ui --nine-patches"})
final class UnpackCommand extends KilnCommand {
    @Parameters(
            paramLabel = "ATLAS",
            description = "A Spine, libGDX, Laya, TexturePacker JSON, Cocos, Starling, Egret or DragonBones atlas.")
    private Path atlas = Path.of("");

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "Write each region to DIR/<name>.png.")
    private Path folder = Path.of("");

    @Option(
            names = "--alpha",
            paramLabel = "MODE",
            description = "What the pages hold: straight or premultiplied. Default: from the atlas.")
    private @Nullable AlphaMode alpha;

    @Option(names = "--nine-patches", description = "Write nine-patches as <name>.9.png, with their guides.")
    private boolean ninePatches;

    @Option(names = "--effort", paramLabel = "LEVEL", description = "fast, normal or max. Default: normal.")
    private Effort effort = Effort.NORMAL;

    @Override
    public void run(Job job) {
        Source source = job.inputs().read(atlas);
        if (!Unpacker.isAtlas(source)) {
            throw new AssetException(
                    Rule.FORMAT_UNSUPPORTED,
                    source.location(),
                    "this is no atlas that Kiln reads",
                    "Name the descriptor of a Spine, libGDX, Laya, TexturePacker JSON, Cocos, Starling, Egret or"
                            + " DragonBones atlas.");
        }
        Textures textures = Atlases.open(source, job.inputs(), alpha, job.diagnostics());
        int count = new Unpacker(textures, folder, ninePatches)
                .write(effort, job.workers(), job.outputs(), job.diagnostics());
        if (count == 0 && !job.hasFailed()) {
            job.diagnostics().add(Rule.NO_INPUTS, source.location(), "the atlas has no regions", "");
        }
        job.noteOnSuccess(folder + ": " + Decimals.count(count, "image") + " from "
                + Decimals.count(textures.atlas().pages().size(), "page"));
    }
}
