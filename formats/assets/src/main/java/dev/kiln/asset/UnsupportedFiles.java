package dev.kiln.asset;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.spx.SpxReader;
import dev.kiln.text.TextEncoding;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Files that people take for assets, each with the reason that it is none. */
final class UnsupportedFiles {
    private static final Pattern DEFOLD_ATLAS = Pattern.compile("\\s*(images|animations) \\{");

    private static final Set<String> LAYA_3D_EXTENSIONS = Set.of("ls", "lh");

    private UnsupportedFiles() {}

    /** Why a file is no asset, if it is another program's and only shares an extension with one. */
    static Optional<AssetException> foreignFormat(FileProbe probe) {
        Source head = probe.head();
        if (Set.of("ani", "lani").contains(probe.extension()) && head.hasSignature(2, "LAYA")) {
            return Optional.of(unsupported(
                    probe, "this is a binary 3D animation of LayaAir", "Kiln reads the .ani of 2D timelines."));
        }
        if (probe.extension().equals("ani") && head.hasSignature(0, "RIFF")) {
            return Optional.of(unsupported(probe, "this is an animated cursor", "Export its frames as PNG."));
        }
        if (probe.extension().equals("atlas")
                && DEFOLD_ATLAS.matcher(TextEncoding.decodeHead(head)).lookingAt()) {
            return Optional.of(unsupported(
                    probe,
                    "this is Defold's list of images, not a packed atlas",
                    "Pack the images with \"kiln pack\", and name the result instead."));
        }
        return Optional.empty();
    }

    /**
     * Whether JSON that an opener would take is a game's own data or another engine's, which happens to have the same
     * keys. Only a file that nobody named is doubted like this.
     */
    static boolean isOtherData(AssetKind kind, FileProbe probe) {
        Json root = probe.json().orElse(null);
        if (root == null) {
            return false;
        }
        return switch (kind) {
            case SPX_SPRITE, SPX_PROJECT -> !FileNames.name(probe.path()).equalsIgnoreCase(SpxReader.INDEX);
            case SPINE_JSON -> !isSkeleton(root);
            case LAYA_SCENE -> LAYA_3D_EXTENSIONS.contains(probe.extension());
            default -> false;
        };
    }

    /** It states an editor's version, or else has named bones and, unlike a model of three.js, no faces. */
    private static boolean isSkeleton(Json root) {
        Json header = root.get("skeleton");
        if (header.isObject()
                && (header.has("hash")
                        || (header.get("spine").isString()
                                && header.get("spine").asString().matches("\\d+\\.\\d.*")))) {
            return true;
        }
        return root.get("bones").isArray()
                && root.get("bones").elements().stream().anyMatch(bone -> bone.has("name"))
                && !root.has("faces");
    }

    /** Why something that no opener recognized cannot be opened. */
    static AssetException explain(FileProbe probe) {
        if (probe.isFolder()) {
            return unsupported(probe, "this folder is not one asset", "Name a file in it.");
        }
        Optional<AssetException> foreignFormat = foreignFormat(probe);
        if (foreignFormat.isPresent()) {
            return foreignFormat.get();
        }
        if (probe.extension().equals("spine")) {
            return unsupported(
                    probe,
                    "this is a Spine project file, which only the editor reads",
                    "Export it from Spine as JSON or binary.");
        }
        UnreadFormat unread = UnreadFormat.of(probe).orElse(null);
        if (unread != null) {
            return unsupported(probe, "this is " + unread.title + ", which Kiln does not read", unread.remedy);
        }
        if (probe.head().hasSignature(0, "\u001f\u008b") || probe.head().hasSignature(0, "PK\u0003\u0004")) {
            return unsupported(probe, "this is a compressed archive", "Unpack it first.");
        }
        return unsupported(
                probe,
                "this is no asset that Kiln knows",
                "Kiln reads Spine, Laya, Spx, Flax and .kiln files, atlases and images.");
    }

    private static AssetException unsupported(FileProbe probe, String problem, String remedy) {
        return new AssetException(Rule.FORMAT_UNSUPPORTED, Location.of(probe.path()), problem, remedy);
    }
}
