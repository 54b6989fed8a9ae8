package dev.kiln.pipeline.thumbnail;

import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.asset.Assets;
import dev.kiln.asset.Candidate;
import dev.kiln.asset.SpriteSheets;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Words;
import dev.kiln.files.Fingerprint;
import dev.kiln.files.Inputs;
import dev.kiln.flax.content.FlaxFile;
import dev.kiln.io.FileNames;
import dev.kiln.io.Limit;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.preview.PictureWriter;
import dev.kiln.renderer.Renderer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens one file, draws it if it can be drawn, and makes its gallery card. */
final class ThumbnailTask {
    private final Candidate item;
    private final ThumbnailOptions options;
    private final Inputs inputs;
    private final Diagnostics found;
    private final Map<String, String> facts = new LinkedHashMap<>();
    private String kind = "unknown";
    private boolean passedOver;
    private boolean tried;
    private boolean drawn;
    private @Nullable Asset asset;

    /** Opens the item. Its faults go to {@code found}. */
    ThumbnailTask(Candidate item, ThumbnailOptions options, Inputs inputs, Diagnostics found) {
        this.item = item;
        this.options = options;
        this.inputs = inputs;
        this.found = found;
        attempt(this::open);
    }

    private void open() {
        Assets assets = new Assets(inputs, options.opening(), found);
        AssetKind recognized = assets.kindOf(item).orElse(null);
        if (recognized == null) {
            passedOver = found.list().isEmpty();
            kind = "not read";
            return;
        }
        kind = recognized.title();
        if (recognized != AssetKind.FLAX) {
            asset = assets.openForPreview(item.path()).map(this::asShown).orElse(null);
            facts.putAll(asset == null ? Map.of() : GalleryCard.factsOf(asset));
        } else if (!item.named() && isInCharacterFolder(assets)) {
            passedOver = true;
        } else {
            // Flax's own assets are 3D or compressed for a GPU, so they are checked and listed but not drawn.
            FlaxFile.read(inputs.read(item.path()), found).ifPresent(file -> facts.put("Type", file.typeName()));
        }
    }

    private Asset asShown(Asset opened) {
        boolean frameAskedFor = options.seconds() != null
                || (options.animation() != null
                        && opened.rig().animation(options.animation()).isPresent());
        return !frameAskedFor && SpriteSheets.isAssorted(opened) ? SpriteSheets.asPages(opened) : opened;
    }

    private boolean isInCharacterFolder(Assets assets) {
        return assets.kindOf(FileNames.folder(item.path())).equals(Optional.of(AssetKind.FLAX_FOLDER));
    }

    /** Whether it is no asset of its own, and gets no card. */
    boolean isPassedOver() {
        return passedOver;
    }

    /** The names of the atlas and pages that it uses in its own folder. */
    List<String> parts() {
        return asset == null ? List.of() : SupportingFiles.of(asset);
    }

    /** Writes its pictures below {@code output}, and returns their digests. */
    List<String> draw(Job job, Renderer renderer, Path output) {
        List<String> digests = new ArrayList<>();
        Asset opened = asset;
        tried = true;
        if (opened != null) {
            attempt(() -> {
                List<byte[]> files = PageMemoryGate.withRoomFor(
                        opened.textures().atlas(),
                        () -> ThumbnailPainter.draw(job, opened, item.relative(), options, renderer, facts));
                for (byte[] file : files) {
                    job.outputs().write(output.resolve(pictures().get(digests.size())), file);
                    digests.add(Fingerprint.of(file));
                }
                job.outputs().commit();
                job.detail(item.path() + ": drawn");
                drawn = true;
            });
        }
        return drawn ? digests : List.of();
    }

    GalleryCard card() {
        return GalleryCard.of(item, kind, tried && !drawn ? List.of() : pictures(), facts, found);
    }

    /** The asset's extension stays in their names, so that {@code hero.json} and {@code hero.skel} never clash. */
    private List<String> pictures() {
        if (asset == null) {
            return List.of();
        }
        List<String> names = new ArrayList<>(List.of(item.relative() + ".png"));
        PictureWriter preview = options.preview();
        if (preview != null && ThumbnailPainter.moves(asset.rig())) {
            names.add(item.relative() + "." + Words.id(preview.format()));
        }
        if (options.live()) {
            names.add(item.relative() + Gallery.LIVE_PAGE);
        }
        return names;
    }

    /** Whatever goes wrong with the asset must reach its card. */
    private void attempt(Runnable work) {
        found.succeeds(() -> Limit.withinHeap(item.path(), work));
    }
}
