package dev.kiln.atlas;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Places;
import dev.kiln.io.FileNames;
import dev.kiln.json.Json;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The frames of a JSON atlas as Laya registers them. */
@Internal
public final class LayaNames {
    private static final Pattern ARRAY_INDEX = Pattern.compile("0|[1-9]\\d{0,8}");

    private LayaNames() {}

    /**
     * Names each region by its URL, and puts the regions in the order in which Laya plays them.
     *
     * @param root the atlas's JSON
     * @param atlasUrl the atlas's own URL without its extension, which is the prefix if the atlas gives none
     */
    public static Textures apply(Textures textures, Json root, String atlasUrl) {
        String prefix = prefixOf(root, atlasUrl);
        Places places = textures.places();
        Atlas atlas = textures.atlas();
        List<Region> regions = atlas.regions().stream()
                .sorted(Comparator.comparingInt(LayaNames::keyRank))
                .map(region -> places.put(region.withName(prefix + region.name()), places.of(region)))
                .toList();
        List<FrameList> animations = atlas.animations().stream()
                .map(list -> new FrameList(
                        list.name(), list.frames().stream().map(prefix::concat).toList(), list.fps()))
                .toList();
        return new Textures(new Atlas(atlas.pages(), regions, animations), textures.images(), places);
    }

    /** What stands before each frame's key in its URL. */
    public static String prefixOf(Json root, String atlasUrl) {
        String stated = root.get("meta").get("prefix").asString("");
        return stated.isEmpty() ? atlasUrl + "/" : stated;
    }

    /** A JavaScript object lists its whole-number keys first, ascending, and then the rest as they were written. */
    private static int keyRank(Region region) {
        return ARRAY_INDEX.matcher(region.name()).matches() ? Integer.parseInt(region.name()) : Integer.MAX_VALUE;
    }

    /** An atlas's address below the web root, without its extension; with no root, its base name. */
    public static String urlOf(Path atlas, @Nullable Path root) {
        String name = FileNames.baseName(atlas);
        return root == null ? name : FileNames.relative(root, atlas.resolveSibling(name));
    }
}
