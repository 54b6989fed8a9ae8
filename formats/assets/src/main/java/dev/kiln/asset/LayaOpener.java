package dev.kiln.asset;

import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Places;
import dev.kiln.io.FileNames;
import dev.kiln.laya.LayaAsset;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.sk.read.SkReader;
import dev.kiln.laya.timeline.FrameListReader;
import dev.kiln.laya.timeline.TimelineReader;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Opens Laya's timelines, effect templates, scenes and skeletons, and a folder or list of images as one animation. */
final class LayaOpener implements Opener {

    @Override
    public Optional<AssetKind> recognize(FileProbe probe) {
        if (probe.isFolder()) {
            return isFolderOfFrames(probe) ? Optional.of(AssetKind.IMAGE_FOLDER) : Optional.empty();
        }
        if (SkReader.recognizes(probe.head())) {
            return Optional.of(AssetKind.LAYA_SK);
        }
        if (probe.json().filter(TimelineReader::recognizes).isPresent()) {
            // The three kinds have the same content and different rules, so only the extension tells them apart.
            return Optional.of(
                    switch (probe.extension()) {
                        case "ani" -> AssetKind.LAYA_ANI;
                        case "efc" -> AssetKind.LAYA_EFC;
                        default -> AssetKind.LAYA_SCENE;
                    });
        }
        return FrameListReader.recognizes(probe.head(), probe.inputs())
                ? Optional.of(AssetKind.IMAGE_LIST)
                : Optional.empty();
    }

    /** Images beside a skeleton, an atlas or an index are its parts, and no frames. */
    private static boolean isFolderOfFrames(FileProbe probe) {
        Set<String> ofAssets = Set.of("json", "skel", "atlas", "sk", "ani", "kiln", "flax");
        return probe.inputs().list(probe.path()).stream()
                        .noneMatch(file -> ofAssets.contains(FileNames.extension(file)))
                && !FrameListReader.imagesIn(probe.path(), probe.inputs()).isEmpty();
    }

    @Override
    public Asset open(AssetKind kind, FileProbe probe, Assets assets) {
        OpenOptions options = assets.options();
        Places places = new Places(probe.path());
        LayaContext context =
                new LayaContext(assets.inputs(), assets.diagnostics(), places, options.alpha(), assets.isPreview());
        double interval = Objects.requireNonNullElse(options.interval(), OpenOptions.DEFAULT_INTERVAL_MS);
        LayaAsset read =
                switch (kind) {
                    case LAYA_ANI -> TimelineReader.ani(probe.source(), context, options.root());
                    case LAYA_EFC -> TimelineReader.effect(probe.source(), context, options.target());
                    case LAYA_SCENE -> TimelineReader.scene(probe.source(), context, options.root());
                    case IMAGE_FOLDER -> FrameListReader.folder(probe.path(), interval, context);
                    case IMAGE_LIST -> FrameListReader.list(probe.source(), interval, context);
                    default -> SkReader.read(probe.source(), context, options.wantsTextures());
                };
        boolean wanted = options.wantsTextures();
        return new Asset(
                probe.path(), kind, read.rig(), wanted ? read.textures() : Textures.none(probe.path()), places);
    }
}
