package dev.kiln.asset;

import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.text.TextEncoding;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The animation formats that Kiln recognizes but does not read. */
enum UnreadFormat {
    DRAGONBONES("DragonBones data", "Export it from its editor in Spine's format."),
    SPRITER("a Spriter project"),
    LIVE2D("a Live2D model"),
    LOTTIE("a Lottie animation"),
    RIVE("a Rive file"),
    COCOS_STUDIO("Cocos Studio data"),
    ANIMATE("a texture atlas animation of Adobe Animate");

    static final Set<String> EXTENSIONS =
            Set.of("json", "xml", "dbbin", "scml", "scon", "lottie", "riv", "exportjson", "csb", "csd", "bytes");

    /** Saves parsing the JSON that cannot be one of them. */
    private static final Pattern LIKELY_JSON =
            Pattern.compile("\"(armature|armature_data|FileReferences|model|layers|assets|fr|AN|ANIMATION)\"\\s*:");

    final String title;
    final String remedy;

    UnreadFormat(String title) {
        this(title, "Export its frames as PNG.");
    }

    UnreadFormat(String title, String remedy) {
        this.title = title;
        this.remedy = remedy;
    }

    static Optional<UnreadFormat> of(FileProbe probe) {
        if (probe.isFolder() || !EXTENSIONS.contains(probe.extension())) {
            return Optional.empty();
        }
        Source head = probe.head();
        String start = TextEncoding.decodeHead(head);
        String extension = probe.extension();
        if (head.hasSignature(0, "DBDT") || (extension.equals("xml") && start.contains("<dragonBones"))) {
            return Optional.of(DRAGONBONES);
        }

        return switch (extension) {
            case "scml", "scon" -> Optional.of(SPRITER);
            case "lottie" -> Optional.of(LOTTIE);
            case "csb", "csd", "exportjson" -> Optional.of(COCOS_STUDIO);
            case "riv", "bytes" -> head.hasSignature(0, "RIVE") ? Optional.of(RIVE) : Optional.empty();
            default -> LIKELY_JSON.matcher(start).find() ? probe.json().flatMap(UnreadFormat::of) : Optional.empty();
        };
    }

    private static Optional<UnreadFormat> of(Json root) {
        Json armatures = root.get("armature");
        if (armatures.isArray() && armatures.elements().stream().allMatch(Json::isObject)) {
            return Optional.of(DRAGONBONES);
        }
        if (root.get("armature_data").isArray()) {
            return Optional.of(COCOS_STUDIO);
        }
        if (within(root, "FileReferences", "Moc")
                || (root.get("model").isString() && root.get("model").asString().endsWith(".moc"))) {
            return Optional.of(LIVE2D);
        }
        if (root.get("layers").isArray() && root.has("fr") && root.has("op")) {
            return Optional.of(LOTTIE);
        }
        return within(root, "AN", "TL") || within(root, "ANIMATION", "TIMELINE")
                ? Optional.of(ANIMATE)
                : Optional.empty();
    }

    private static boolean within(Json root, String outer, String inner) {
        return root.get(outer).isObject() && root.get(outer).has(inner);
    }
}
