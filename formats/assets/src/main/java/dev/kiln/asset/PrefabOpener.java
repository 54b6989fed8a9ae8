package dev.kiln.asset;

import dev.kiln.Internal;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import dev.kiln.laya.LayaAsset;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.clip.ClipParser;
import dev.kiln.laya.clip.ControllerState;
import dev.kiln.laya.prefab.PrefabReader;
import dev.kiln.laya.project.LayaProject;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Opens the prefabs and scenes of LayaAir 3, and knows its clips and controllers, which are only their parts. */
@Internal
public final class PrefabOpener implements Opener {
    PrefabOpener() {}

    /** Empty for any other file. A damaged one is known by its extension and its {@code .meta}. */
    public static Optional<AssetKind> kindOf(Path file, Inputs inputs) {
        return Set.of("lh", "ls", "mc", "mcc").contains(FileNames.extension(file))
                ? new PrefabOpener().recognize(new FileProbe(file, inputs))
                : Optional.empty();
    }

    @Override
    public Optional<AssetKind> recognize(FileProbe probe) {
        if (probe.isFolder()) {
            return Optional.empty();
        }
        if (ClipParser.recognizes(probe.head())) {
            return Optional.of(AssetKind.LAYA_MC);
        }
        return switch (probe.extension()) {
            // Text never starts as a clip does, with the length of its version.
            case "mc" ->
                Optional.of(AssetKind.LAYA_MC).filter(kind -> probe.head().hasSignature(0, "\u0012") || hasMeta(probe));
            case "mcc" ->
                Optional.of(AssetKind.LAYA_MCC).filter(kind -> mentions(probe, "\"controllerLayers") || hasMeta(probe));
            case "lh" -> Optional.of(AssetKind.LAYA_LH).filter(kind -> isPrefab(probe));
            case "ls" -> Optional.of(AssetKind.LAYA_LS).filter(kind -> isPrefab(probe));
            default -> Optional.empty();
        };
    }

    /** A file that the user names as a clip is read as one, so that any damage to it gets its byte. */
    static Optional<AssetKind> namedKind(FileProbe probe) {
        return Optional.of(AssetKind.LAYA_MC)
                .filter(kind -> !probe.isFolder() && probe.extension().equals("mc"));
    }

    /** The 3D files of LayaAir 2 have the same extensions. */
    private static boolean isPrefab(FileProbe probe) {
        return probe.json().map(PrefabReader::recognizes).orElseGet(() -> mentions(probe, "\"_$") || hasMeta(probe));
    }

    private static boolean mentions(FileProbe probe, String text) {
        return new String(probe.head().bytes(), StandardCharsets.ISO_8859_1)
                .replace("\0", "")
                .contains(text);
    }

    private static boolean hasMeta(FileProbe probe) {
        return LayaProject.hasMeta(probe.path(), probe.inputs());
    }

    /** Whether a file that nobody named is no asset of its own: a part, or a prefab with nothing to draw. */
    static boolean isPassedOver(AssetKind kind, FileProbe probe, OpenOptions options) {
        return switch (kind) {
            case LAYA_MC, LAYA_MCC -> true;
            case LAYA_LH, LAYA_LS -> PrefabReader.isBlank(probe.source(), probe.inputs(), options.root());
            default -> false;
        };
    }

    @Override
    public Asset open(AssetKind kind, FileProbe probe, Assets assets) {
        OpenOptions options = assets.options();
        if (kind == AssetKind.LAYA_MC || kind == AssetKind.LAYA_MCC) {
            throw refusal(kind, probe, options);
        }
        Places places = new Places(probe.path());
        LayaContext context =
                new LayaContext(assets.inputs(), assets.diagnostics(), places, options.alpha(), assets.isPreview());
        LayaAsset read = PrefabReader.read(probe.source(), kind.id(), context, options.root());
        return new Asset(
                probe.path(),
                kind,
                read.rig(),
                options.wantsTextures() ? read.textures() : Textures.none(probe.path()),
                places);
    }

    /** Damage comes first, as it is the more useful news. */
    private static AssetException refusal(AssetKind kind, FileProbe probe, OpenOptions options) {
        if (kind == AssetKind.LAYA_MC) {
            ClipParser.parse(probe.source(), new Diagnostics());
        } else {
            ControllerState.inFile(probe.source(), new Diagnostics());
        }
        List<String> users = PrefabReader.usersOf(probe.path(), probe.inputs(), options.root()).stream()
                .map(Path::toString)
                .toList();
        return new AssetException(
                Rule.FORMAT_UNSUPPORTED,
                Location.of(probe.path()),
                "this is a " + kind.title() + ", which has no pictures of its own",
                users.isEmpty()
                        ? "No prefab or scene that uses it was found. \"kiln inspect\" shows the file itself."
                        : "Name a prefab or scene that uses it: " + Words.listAsWritten(users) + ".");
    }
}
