package dev.kiln.pipeline.play;

import dev.kiln.Internal;
import dev.kiln.asset.Asset;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Suggestions;
import dev.kiln.files.NameVariants;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Skin;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what a user named in an asset. An unknown name is an {@link AssetException} that offers the known ones. */
@Internal
public final class NameLookup {
    private static final int MOST_LISTED = 20;

    private NameLookup() {}

    public static Animation animation(Asset asset, String name) {
        List<String> known =
                asset.rig().animations().stream().map(Animation::name).toList();
        return asset.rig()
                .animation(new NameVariants(known).of(name))
                .orElseThrow(() -> unknown(asset, "animation", name, known));
    }

    public static List<Skin> skins(Asset asset, List<String> names) {
        List<String> known = asset.rig().skins().stream().map(Skin::name).toList();
        return split(names, known).stream()
                .map(name -> asset.rig()
                        .skin(new NameVariants(known).of(name))
                        .orElseThrow(() -> unknown(asset, "skin", name, known)))
                .toList();
    }

    public static List<Animation> animations(Asset asset, List<String> names) {
        List<String> known =
                asset.rig().animations().stream().map(Animation::name).toList();
        return split(names, known).stream().map(name -> animation(asset, name)).toList();
    }

    /** Commas separate names, unless the whole text is one. */
    private static List<String> split(List<String> texts, List<String> known) {
        return texts.stream()
                .flatMap(text -> known.contains(text) ? Stream.of(text) : Stream.of(text.split(",", -1)))
                .toList();
    }

    private static AssetException unknown(Asset asset, String kind, String name, List<String> known) {
        String listed = known.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
        String offer =
                known.isEmpty() ? "It has none." : "It has: " + listed + (known.size() > MOST_LISTED ? ", ..." : ".");
        return new AssetException(
                Rule.REFERENCE_MISSING,
                Location.of(asset.file()),
                "there is no " + kind + " \"" + name + "\"",
                Suggestions.didYouMean(name, known, offer));
    }
}
