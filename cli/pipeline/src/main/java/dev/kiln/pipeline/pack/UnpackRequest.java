package dev.kiln.pipeline.pack;

import dev.kiln.Internal;
import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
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
import dev.kiln.rig.Rig;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An atlas to cut into images. {@code alpha} is what its pages hold; null to go by the atlas. */
@Internal
public record UnpackRequest(
        Path atlas,
        @Nullable AlphaMode alpha,
        List<Path> skeletons,
        OpenOptions opening,
        Path folder,
        boolean ninePatches,
        Effort effort) {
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
        Assets assets = job.assets(opening.withTextures(OpenOptions.TextureNeed.NONE));
        List<Rig> rigs = skeletons.stream()
                .flatMap(file -> assets.open(file).stream())
                .map(Asset::rig)
                .toList();
        if (job.hasFailed()) {
            return;
        }
        Unpacker unpacker = new Unpacker(textures, folder, ninePatches, rigs);
        int count = unpacker.write(effort, job.workers(), job.outputs(), job.diagnostics());
        if (count == 0 && !job.hasFailed()) {
            job.diagnostics().add(Rule.NO_INPUTS, source.location(), "the atlas has no regions", "");
        }
        job.noteOnSuccess(folder + ": " + Decimals.count(count, "image") + " from "
                + Decimals.count(textures.atlas().pages().size(), "page"));
        long uncertain = unpacker.uncertainImages();
        if (uncertain > 0) {
            job.noteOnSuccess("The atlas's rectangles overlap, so " + Decimals.count(uncertain, "image")
                    + " may hold parts of others. Name each skeleton that uses it with --skeleton.");
        }
    }
}
