package dev.kiln.pipeline.thumbnail;

import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.asset.Candidate;
import dev.kiln.atlas.Atlas;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Severity;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.json.Json;
import dev.kiln.json.JsonText;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the gallery shows of one asset.
 *
 * @param path below the inputs' common folder, with forward slashes
 * @param pictures below the output folder: none if it cannot be drawn, else the still, and perhaps a moving preview and
 * a live page
 * @param facts by their label, in the order to show
 */
record GalleryCard(
        String path,
        String kind,
        List<String> pictures,
        Map<String, String> facts,
        List<String> errors,
        List<String> warnings) {

    /** The faults name their files from {@code base}, so that the page does not depend on where the tree lies. */
    static GalleryCard of(
            Candidate item, String kind, List<String> pictures, Map<String, String> facts, Diagnostics found) {

        return new GalleryCard(
                item.relative(),
                kind,
                pictures,
                facts,
                lines(found, Severity.ERROR, item.base()),
                lines(found, Severity.WARNING, item.base()));
    }

    Optional<String> livePage() {
        return pictures.stream()
                .filter(name -> name.endsWith(Gallery.LIVE_PAGE))
                .findAny();
    }

    private static List<String> lines(Diagnostics found, Severity severity, Path base) {
        List<String> lines = new ArrayList<>();
        for (Diagnostic fault : found.list()) {
            if (fault.severity() == severity) {
                Location at = fault.where();
                Path file = Path.of(FileNames.relative(base, at.file()));
                lines.add(new Location(file, at.line(), "", at.offset()) + ": "
                        + fault.rule().id() + ": " + withPathsFrom(base, fault.message()));
            }
        }
        return lines;
    }

    /** A gallery is published, so an absolute path in a message must not tell the user's folders. */
    private static String withPathsFrom(Path base, String message) {
        String text = message;
        for (Path folder = base.normalize();
                base.isAbsolute() && folder != null && folder.getNameCount() > 0;
                folder = folder.getParent()) {
            String relative = folder.equals(base.normalize()) ? "." : FileNames.relative(base, folder);
            text = text.replaceAll("(?<![^\\s\"(])" + Pattern.quote(folder.toString()) + "(?![\\w-])", relative);
        }
        return text;
    }

    static Map<String, String> factsOf(Asset asset) {
        Map<String, String> facts = new LinkedHashMap<>();
        Rig rig = asset.rig();
        Atlas atlas = asset.textures().atlas();
        facts.put("Version", rig.origin().version());
        if (!EnumSet.of(AssetKind.IMAGE, AssetKind.ATLAS, AssetKind.LAYA_ATLAS).contains(asset.kind())) {
            facts.put(
                    "Rig",
                    Decimals.count(rig.bones().size(), "bone") + ", "
                            + Decimals.count(rig.slots().size(), "slot"));
        }
        facts.put(
                "Animations",
                joined(rig.animations(), it -> it.name() + " (" + Decimals.format(it.duration(), 2) + " s)"));
        facts.put("Skins", rig.skins().size() > 1 ? joined(rig.skins(), Skin::name) : "");
        boolean image = asset.kind() == AssetKind.IMAGE;
        facts.put(image ? "Size" : "Pages", joined(atlas.pages(), page -> page.width() + " × " + page.height()));
        facts.put("Regions", image ? "" : String.valueOf(atlas.regions().size()));
        facts.values().removeIf(String::isEmpty);
        return facts;
    }

    private static <T> String joined(List<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining(", "));
    }

    Map<String, @Nullable Object> toJson() {
        return JsonText.object(
                "path",
                path,
                "kind",
                kind,
                "pictures",
                pictures,
                "facts",
                facts,
                "errors",
                errors,
                "warnings",
                warnings);
    }

    static GalleryCard fromJson(Json json) {
        return new GalleryCard(
                json.get("path").asString(),
                json.get("kind").asString(),
                ThumbnailCache.strings(json.get("pictures")),
                ThumbnailCache.stringsByName(json.get("facts")),
                ThumbnailCache.strings(json.get("errors")),
                ThumbnailCache.strings(json.get("warnings")));
    }
}
