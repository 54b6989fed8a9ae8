package dev.kiln.cli.convert;

import dev.kiln.asset.Asset;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Textures;
import dev.kiln.cli.batch.Job;
import dev.kiln.cli.batch.UsageException;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Images;
import dev.kiln.image.Png;
import dev.kiln.io.Decimals;
import dev.kiln.laya.SkWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Writes Laya's {@code .sk}, with its pages beside it. */
final class LayaSkTarget implements Target {
    @Override
    public String extension() {
        return ".sk";
    }

    @Override
    public void checkOptions(ConvertOptions options) {
        if (!options.textures()) {
            throw new UsageException("--no-textures does not work with --to laya-sk, because a .sk holds its atlas");
        }
    }

    @Override
    public void convert(Conversion conversion) {
        Asset asset = conversion.asset();
        Job job = conversion.job();
        Atlas atlas = conversion.pages().write(forLaya(asset.textures()));
        double fps = Objects.requireNonNullElse(conversion.options().fps(), SkWriter.DEFAULT_FPS);
        double tolerance = Objects.requireNonNullElse(conversion.options().tolerance(), SkWriter.DEFAULT_TOLERANCE);
        job.diagnostics()
                .attempt(() -> SkWriter.write(asset.rig(), atlas, fps, tolerance, asset.places(), job.diagnostics()))
                .ifPresent(bytes -> {
                    job.outputs().write(conversion.result(), bytes);
                    job.noteOnSuccess(conversion.result() + ": " + Decimals.bytes(bytes.length) + ", baked at "
                            + Decimals.format(fps, 2) + " fps within " + Decimals.format(tolerance, 4) + " units");
                });
    }

    /** Laya takes PNG and JPEG, and multiplies by alpha itself. Other pages are encoded again. */
    private static Textures forLaya(Textures textures) {
        List<Page> pages = new ArrayList<>(textures.atlas().pages());
        List<ImageSource> images = new ArrayList<>(textures.images());
        for (int i = 0; i < images.size(); i++) {
            Page page = pages.get(i);
            if (page.alpha() != AlphaMode.STRAIGHT || !page.file().matches("(?is).*\\.(png|jpe?g)")) {
                byte[] png = Png.encode(textures.decodePage(i).converted(AlphaMode.STRAIGHT), Effort.NORMAL);
                String stem = Images.withoutImageExtension(page.file());
                String file = page.alpha() == AlphaMode.STRAIGHT ? stem : stem.replaceFirst("-pma$", "") + "-straight";
                pages.set(i, new Page(file + ".png", page.width(), page.height(), AlphaMode.STRAIGHT));
                images.set(i, ImageSource.within(images.get(i).file(), () -> png));
            }
        }
        return new Textures(new Atlas(pages, textures.atlas().regions(), List.of()), images, textures.places());
    }
}
