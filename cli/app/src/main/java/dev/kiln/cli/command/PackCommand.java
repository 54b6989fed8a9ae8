package dev.kiln.cli.command;

import dev.kiln.image.AlphaMode;
import dev.kiln.packer.PackSettings;
import dev.kiln.packer.descriptor.AtlasFormat;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.pipeline.pack.PackRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "pack",
        description =
                "Pack images into texture atlas pages, or repack atlases, with descriptors for one or more engines.",
        footer = {
            "  kiln pack art/hero -o build/hero --skeleton hero.json --polygons",
            "  kiln pack art/ui -o web/ui --format pixi,css --scale 1,0.5",
            "  kiln pack old/ui.atlas -o new/ui --max-size 1024",
            "  kiln pack art/tiles -o build/tiles --no-trim --extrude 1 --pot --max-pages 1"
        })
final class PackCommand extends KilnCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "DIR",
            description = "Folders of images, single images, or atlases to repack.")
    private List<Path> paths = List.of();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "PREFIX",
            description = "Write PREFIX.png, PREFIX_2.png, ... and the descriptors.")
    private Path prefix = Path.of("");

    @Mixin
    private PackOptions options = new PackOptions();

    @Mixin
    private TextureOptions texture = new TextureOptions();

    @Option(
            names = "--skeleton",
            paramLabel = "FILE",
            description = "Trim, but keep the margins that this skeleton's meshes reach into. May be repeated.")
    private List<Path> skeletons = new ArrayList<>();

    @Option(names = "--polygons", description = "Nest images by the outlines of their meshes. Needs --skeleton.")
    private boolean polygons;

    @Option(
            names = "--alpha",
            paramLabel = "MODE",
            description = "What the images hold: straight or premultiplied. Default: straight, or what an atlas says.")
    private @Nullable AlphaMode alpha;

    @Mixin
    private SourceVersionOption sourceVersion;

    @Override
    public void run(Job job) {
        UsageException.require(
                !polygons || !skeletons.isEmpty(), "--polygons needs --skeleton, whose meshes give the outlines");
        UsageException.require(
                !polygons || options.formats().stream().allMatch(AtlasFormat::servesMeshes),
                "--polygons works only with --format spine and spine3, since other engines draw whole rectangles");
        PackSettings settings = options.toSettings(prefix)
                .withTexture(texture.toSettings())
                .with(PackSettings.Feature.POLYGONS, polygons);
        new PackRequest(paths, alpha, skeletons, sourceVersion.toOpenOptions(), options.formats())
                .run(job, settings, options.scales(), PackOptions.filesAt(prefix));
    }
}
