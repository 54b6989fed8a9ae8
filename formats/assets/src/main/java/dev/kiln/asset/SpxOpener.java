package dev.kiln.asset;

import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Places;
import dev.kiln.image.AlphaMode;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.rig.Rig;
import dev.kiln.spx.MotionRequest;
import dev.kiln.spx.SpxReader;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Opens an Spx sprite or project, by its {@code index.json} or by a folder that leads to one. */
final class SpxOpener implements Opener {
    /** Where a folder has its index: a project's lies with its assets. */
    private static final List<String> INDEX_FOLDERS = List.of("", "assets", "res");

    @Override
    public Optional<AssetKind> recognize(FileProbe probe) {
        return indexOf(probe).flatMap(FileProbe::json).flatMap(SpxOpener::kindOf);
    }

    private static Optional<AssetKind> kindOf(Json root) {
        if (SpxReader.isProject(root)) {
            return Optional.of(AssetKind.SPX_PROJECT);
        }
        return SpxReader.isSprite(root) ? Optional.of(AssetKind.SPX_SPRITE) : Optional.empty();
    }

    private static Optional<FileProbe> indexOf(FileProbe probe) {
        if (!probe.isFolder()) {
            return Optional.of(probe);
        }
        return INDEX_FOLDERS.stream()
                .map(folder -> probe.path().resolve(folder).resolve(SpxReader.INDEX))
                .filter(probe.inputs()::isFile)
                .findFirst()
                .map(file -> new FileProbe(file, probe.inputs()));
    }

    @Override
    public Asset open(AssetKind kind, FileProbe probe, Assets assets) {
        Source index = indexOf(probe).orElseThrow().source();
        OpenOptions options = assets.options();
        Places places = new Places(index.file());
        MotionRequest motion = new MotionRequest(options.distance(), options.angle());
        AlphaMode alpha = Objects.requireNonNullElse(options.alpha(), AlphaMode.STRAIGHT);
        SpxReader reader = new SpxReader(assets.inputs(), motion, alpha, places, assets.diagnostics());
        Rig rig = kind == AssetKind.SPX_PROJECT
                ? reader.project(index)
                : reader.sprite(index, Asset.nameOf(probe.path(), kind));
        boolean wanted = options.wantsTextures();
        return new Asset(probe.path(), kind, rig, wanted ? reader.textures() : Textures.none(probe.path()), places);
    }
}
