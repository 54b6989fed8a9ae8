package dev.kiln.pipeline.pack;

import dev.kiln.Internal;
import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.asset.SpineRegions;
import dev.kiln.atlas.SpineAtlas;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Suggestions;
import dev.kiln.files.Inputs;
import dev.kiln.files.NameVariants;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Images;
import dev.kiln.image.Png;
import dev.kiln.io.FileNames;
import dev.kiln.packer.AtlasFiles;
import dev.kiln.packer.PackSettings;
import dev.kiln.packer.Sprite;
import dev.kiln.packer.SpriteFiles;
import dev.kiln.packer.descriptor.AtlasFormat;
import dev.kiln.pipeline.job.Job;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.spine.version.SpineVersion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Images and atlases to pack.
 *
 * @param alpha what the images hold; null for straight images, and atlases that are what they say
 * @param opening for the skeletons
 * @param formats none for Spine's, in the dialect of the atlases among the paths
 */
@Internal
public record PackRequest(
        List<Path> paths,
        @Nullable AlphaMode alpha,
        List<Path> skeletons,
        OpenOptions opening,
        List<AtlasFormat> formats) {
    public void run(Job job, PackSettings settings, List<Float> scales, AtlasFiles files) {
        List<Sprite> sprites = new ArrayList<>();
        List<Runnable> start = List.of(
                () -> sprites.addAll(SpriteFiles.find(paths, alpha, files, job.inputs(), job.diagnostics())),
                Png::prepare);
        job.workers().run(start.size(), piece -> start.get(piece).run());
        List<AtlasFormat> written = formats.isEmpty() ? List.of(defaultFormat(job.inputs())) : formats;
        List<Rig> rigs = new ArrayList<>();
        Assets assets = job.assets(opening.withTextures(OpenOptions.TextureNeed.NONE));
        for (Path file : skeletons) {
            assets.open(file).ifPresent(skeleton -> {
                rigs.add(skeleton.rig());
                spellFor(skeleton.rig(), sprites);
                warnOfMissingImages(skeleton, sprites, job.diagnostics());
                warnOfDialect(skeleton, written, job.diagnostics());
            });
        }
        if (!job.hasFailed()) {
            PackRun.write(job, settings.withFormats(written).withSkeletons(rigs), scales, sprites, List.of(), files);
        }
    }

    /** Runtimes compare names exactly, and a file's may be in another Unicode form than the skeleton has. */
    private static void spellFor(Rig rig, List<Sprite> sprites) {
        NameVariants wanted = new NameVariants(SpineRegions.namesIn(rig));
        Set<String> taken = sprites.stream().map(Sprite::name).collect(Collectors.toCollection(HashSet::new));
        sprites.replaceAll(it -> taken.add(wanted.of(it.name())) ? it.withName(wanted.of(it.name())) : it);
    }

    /** An atlas of the old dialect stays in it by default, since the runtime that it was made for reads no other. */
    private AtlasFormat defaultFormat(Inputs inputs) {
        boolean old = paths.stream()
                .filter(path -> !inputs.isFolder(path) && !Images.hasImageExtension(FileNames.name(path)))
                .map(inputs::read)
                .anyMatch(file -> SpineAtlas.recognizes(file) && SpineAtlas.dialectOf(file) == SpineAtlas.Dialect.OLD);
        return old ? AtlasFormat.SPINE3 : AtlasFormat.SPINE;
    }

    /** Only a warning, since a skeleton may draw on several atlases. */
    private static void warnOfMissingImages(Asset skeleton, List<Sprite> sprites, Diagnostics diagnostics) {
        Set<String> names = sprites.stream().map(Sprite::name).collect(Collectors.toCollection(LinkedHashSet::new));
        Set<String> reported = new HashSet<>();
        for (Skin skin : skeleton.rig().skins()) {
            for (Skin.Entry entry : skin.entries()) {
                if (!names.isEmpty() && entry.attachment() instanceof Attachment.Textured drawn) {
                    IntStream.range(0, drawn.picture().frameCount())
                            .mapToObj(drawn.picture()::regionName)
                            .filter(name -> !names.contains(name) && reported.add(name))
                            .findFirst()
                            .ifPresent(name -> diagnostics.warn(
                                    Rule.REGION_MISSING,
                                    skeleton.places().of(drawn),
                                    "the skeleton uses \"" + name + "\", which is not among the images",
                                    Suggestions.didYouMean(name, names, "")));
                }
            }
        }
    }

    private static void warnOfDialect(Asset skeleton, List<AtlasFormat> formats, Diagnostics diagnostics) {
        Origin origin = skeleton.rig().origin();
        if (SpineVersion.of(skeleton.rig())
                        .filter(it -> it.isBefore(SpineVersion.V4_0))
                        .isPresent()
                && formats.contains(AtlasFormat.SPINE)
                && !formats.contains(AtlasFormat.SPINE3)) {
            diagnostics.add(
                    Rule.ATLAS_DIALECT_MISMATCH,
                    Location.of(skeleton.file()),
                    "the runtimes of Spine " + origin.version() + " cannot read the atlas format of Spine 4",
                    "Use --format spine3.");
        }
    }
}
