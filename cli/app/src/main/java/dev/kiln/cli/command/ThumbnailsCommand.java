package dev.kiln.cli.command;

import dev.kiln.asset.Candidate;
import dev.kiln.cli.build.PerAssetCommand;
import dev.kiln.image.ImageSize;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.Shard;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.pipeline.preview.PictureFormat;
import dev.kiln.pipeline.preview.PictureWriter;
import dev.kiln.pipeline.thumbnail.ThumbnailOptions;
import dev.kiln.pipeline.thumbnail.Thumbnails;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "thumbnails",
        description = "Draw a PNG of every asset in a tree, and a searchable gallery, index.html. Assets that have not"
                + " changed since the last run are skipped.",
        footer = {
            "  kiln thumbnails art -o gallery",
            "  kiln thumbnails art -o gallery --size 128 --animated",
            "  kiln thumbnails art -o gallery --shard 2/4"
        })
final class ThumbnailsCommand extends KilnCommand implements PerAssetCommand {
    private static final ImageSize DEFAULT_SIZE = new ImageSize(256, 256);
    private static final int PREVIEW_QUALITY = 85;

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "Assets, or folders to search.")
    private List<Path> paths;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "The folder for the pictures, which are 256 pixels square by default.")
    private Path output;

    @Option(names = "--animated", description = "Add a moving preview of each asset that moves.")
    private boolean animated;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "Of moving previews: webp, gif or apng. Default: webp.")
    private PictureFormat format = PictureFormat.PNG;

    @Option(names = "--live", description = "Open each asset from the gallery in a player, as kiln preview does.")
    private boolean live;

    @Option(names = "--animation", paramLabel = "NAME", description = "Show this one in the assets that have it.")
    private @Nullable String animation;

    @Option(names = "--time", paramLabel = "SECONDS", description = "Default: a time that shows the asset well.")
    private @Nullable Double time;

    @Option(names = "--parts", description = "Also draw the atlases and pages that belong to other assets.")
    private boolean withParts;

    @Option(names = "--force", description = "Draw unchanged assets too.")
    private boolean force;

    @Option(names = "--shard", paramLabel = "I/N", description = "Draw only this share of the assets.")
    private Shard shard = Shard.ALL;

    @Mixin
    private PictureOptions picture;

    @Mixin
    private RendererOptions renderer;

    @Mixin
    private AssetOptions assets;

    @Override
    public void run(Job job) {
        Thumbnails thumbnails = thumbnails();
        renderer.draw(job, opened -> thumbnails.run(job, paths, shard, force, opened));
    }

    @Override
    public void runItem(Job job, Candidate item) {
        Thumbnails thumbnails = thumbnails();
        renderer.draw(job, opened -> thumbnails.drawOne(job, item, opened));
    }

    @Override
    public void runSummary(Job job, List<Candidate> items) {
        thumbnails().writeGalleryAlone(job, items);
    }

    private Thumbnails thumbnails() {
        if (format != PictureFormat.PNG && !format.isMovie()) {
            throw new UsageException("--format takes webp, gif or apng here");
        }

        PictureWriter preview =
                new PictureWriter(format.isMovie() ? format : PictureFormat.WEBP, PREVIEW_QUALITY, true);
        ThumbnailOptions options = new ThumbnailOptions(
                assets.toOpenOptions(),
                renderer.backend(),
                picture.skins(),
                animation,
                PictureOptions.time(time),
                picture.style(),
                picture.framing().orSize(DEFAULT_SIZE),
                picture.pacing(),
                animated || format.isMovie() ? preview : null,
                live);
        return new Thumbnails(options, output, withParts);
    }
}
