package dev.kiln.pipeline.bundle;

import dev.kiln.json.JsonText;
import dev.kiln.text.Escapes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What PixiJS's {@code Assets.init} takes: a bundle for each top folder, and each asset under its plain path. */
final class PixiManifest {
    private static final String TOP_BUNDLE = "default";
    private static final Pattern SCALE = Pattern.compile("@(\\d+(?:\\.\\d+)?)x(?=\\.[^/]+$)");

    private record Variant(String file, BigDecimal resolution, boolean premultiplied) {}

    /** By path without a scale. */
    private final SortedMap<String, List<Variant>> assets = new TreeMap<>();

    /** {@code ui.json} and {@code ui@0.5x.json} become one asset, and PixiJS chooses between them. */
    void add(String plainPath, String file, boolean premultiplied) {
        Matcher scale = SCALE.matcher(plainPath);
        BigDecimal resolution = scale.find() ? new BigDecimal(scale.group(1)) : BigDecimal.ONE;
        assets.computeIfAbsent(scale.replaceFirst(""), path -> new ArrayList<>())
                .add(new Variant(file, resolution, premultiplied));
    }

    int assetCount() {
        return assets.size();
    }

    String text() {
        Map<String, Long> stems =
                assets.keySet().stream().collect(Collectors.groupingBy(PixiManifest::stemOf, Collectors.counting()));
        SortedMap<String, List<Object>> bundles = new TreeMap<>();
        assets.forEach((path, variants) -> {
            String stem = stemOf(path);
            boolean stemIsFree = stems.getOrDefault(stem, 0L) == 1 && !assets.containsKey(stem);
            bundles.computeIfAbsent(
                            path.contains("/") ? path.substring(0, path.indexOf('/')) : TOP_BUNDLE,
                            name -> new ArrayList<>())
                    .add(asset(stemIsFree ? List.of(path, stem) : List.of(path), variants));
        });
        List<?> list = bundles.entrySet().stream()
                .map(bundle -> JsonText.object("name", bundle.getKey(), "assets", bundle.getValue()))
                .toList();
        return JsonText.pretty(JsonText.object("bundles", list));
    }

    private static Map<String, @Nullable Object> asset(List<String> aliases, List<Variant> variants) {
        // PixiJS takes the first if none has a resolution that the game prefers.
        List<?> sources = variants.stream()
                .sorted(Comparator.comparing(Variant::resolution).reversed())
                .map(it -> JsonText.object("src", urlOf(it), "resolution", it.resolution))
                .toList();
        Map<String, @Nullable Object> asset =
                JsonText.object("alias", aliases, "src", variants.size() == 1 ? urlOf(variants.get(0)) : sources);
        if (variants.get(0).premultiplied) {
            asset.put("data", JsonText.object("textureOptions", JsonText.object("alphaMode", "premultiplied-alpha")));
        }
        return asset;
    }

    /** PixiJS reads an image's resolution from the "@" in its URL. */
    private static String urlOf(Variant variant) {
        return Escapes.urlPath(variant.file).replace("%40", "@");
    }

    private static String stemOf(String path) {
        return path.substring(0, path.length() - BundledFile.extensionOf(path).length());
    }
}
