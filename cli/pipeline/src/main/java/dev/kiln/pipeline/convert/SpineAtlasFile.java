package dev.kiln.pipeline.convert;

import dev.kiln.atlas.Region;
import dev.kiln.atlas.SpineAtlas;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.pipeline.job.Job;
import dev.kiln.rig.Rig;
import dev.kiln.spine.SpineTextures;
import dev.kiln.spine.upgrade.MeshTrimUpgrade;
import dev.kiln.spine.version.SpineVersion;
import java.nio.file.Path;
import java.util.Locale;

/** Writes the atlas and the pages of a Spine skeleton, as the runtime of one version reads them. */
final class SpineAtlasFile {
    private SpineAtlasFile() {}

    /** Returns the asset's rig, naming the regions as they were written. */
    static Rig write(Conversion conversion, SpineVersion version) {
        Rig rig = conversion.asset().rig();
        Textures textures = conversion.asset().textures();
        Textures suited = SpineTextures.suitedTo(version, rig, textures);
        MeshTrimUpgrade source = MeshTrimUpgrade.of(rig, conversion.pages().write(conversion.encode(suited)));
        if (textures.isEmpty()) {
            return source.rig();
        }
        Job job = conversion.job();
        for (Region region : textures.atlas().regions()) {
            if (!SpineAtlas.canName(region.name())) {
                job.diagnostics()
                        .add(
                                Rule.NAME_INVALID,
                                textures.places().of(region),
                                "a Spine atlas cannot hold a region named \"" + region.name() + "\"",
                                "Rename it without colons, control characters or spaces at its ends.");
            }
        }
        SpineAtlas.Dialect dialect =
                version.isBefore(SpineVersion.V4_0) ? SpineAtlas.Dialect.OLD : SpineAtlas.Dialect.NEW;
        if (dialect == SpineAtlas.Dialect.OLD
                && source.atlas().pages().stream()
                        .anyMatch(page -> page.file().toLowerCase(Locale.ROOT).endsWith(".ktx2"))) {
            throw new AssetException(
                    Rule.FEATURE_UNSUPPORTED,
                    Location.of(conversion.asset().file()),
                    "the runtimes of Spine " + version + " cannot load KTX2 pages",
                    "Give another --texture, such as png, or a later --spine-version.");
        }
        Path file = conversion.beside(".atlas");
        if (!(source.atlas().equals(textures.atlas())
                && servesAsItIs(job, textures.places().file(), file, dialect))) {
            job.outputs().write(file, SpineAtlas.write(source.atlas(), dialect));
        }
        return source.rig();
    }

    /** Whether the source's atlas is already where the result's belongs, in a dialect that its runtime reads. */
    private static boolean servesAsItIs(Job job, Path source, Path result, SpineAtlas.Dialect dialect) {
        if (!FileNames.absolute(source).equals(FileNames.absolute(result))) {
            return false;
        }
        Source text = job.inputs().read(source);
        return !Json.startsObject(text) && (dialect == SpineAtlas.Dialect.NEW || SpineAtlas.dialectOf(text) == dialect);
    }
}
