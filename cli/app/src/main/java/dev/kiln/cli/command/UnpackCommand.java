package dev.kiln.cli.command;

import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.pack.UnpackRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "unpack",
        description = "Cut an atlas back into loose images: upright, untrimmed, with straight alpha.",
        footer = {
            "  kiln unpack hero.atlas -o art/hero --skeleton hero.json",
            "  kiln unpack ui.json -o art/ui --nine-patches"
        })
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

    @Option(
            names = "--skeleton",
            paramLabel = "FILE",
            description = "Cut an atlas that was packed by polygons along this skeleton's meshes. May be repeated.")
    private List<Path> skeletons = new ArrayList<>();

    @Option(names = "--nine-patches", description = "Write nine-patches as <name>.9.png, with their guides.")
    private boolean ninePatches;

    @Option(names = "--effort", paramLabel = "LEVEL", description = "fast, normal or max. Default: normal.")
    private Effort effort = Effort.NORMAL;

    @Mixin
    private SourceVersionOption sourceVersion;

    @Override
    public void run(Job job) {
        new UnpackRequest(atlas, alpha, skeletons, sourceVersion.toOpenOptions(), folder, ninePatches, effort).run(job);
    }
}
