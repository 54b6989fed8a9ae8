package dev.kiln.asset;

import dev.kiln.atlas.Atlases;
import dev.kiln.atlas.SpineAtlas;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.FileNames;
import dev.kiln.rig.Rig;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the atlas of a skeleton, which does not name it. */
final class SpineAtlasFinder {
    private static final List<String> ENDINGS = List.of(".atlas", ".atlas.txt", "-pma.atlas", "-pma.atlas.txt");
    private static final Pattern LAST_WORD = Pattern.compile("[-_. ][^-_. ]*$");
    /** What {@code bundle} adds to a name. */
    private static final Pattern CONTENT_HASH = Pattern.compile("-[0-9a-f]{10}(?=\\.)");

    private final Path skeleton;
    private final Assets assets;

    SpineAtlasFinder(Path skeleton, Assets assets) {
        this.skeleton = skeleton;
        this.assets = assets;
    }

    /** Empty if none is wanted or found. That is an error if textures are required and the skeleton has images. */
    Optional<Path> find(boolean hasImages) {
        OpenOptions options = assets.options();
        if (!options.wantsTextures()) {
            return Optional.empty();
        }
        if (options.atlas() != null) {
            return Optional.of(options.atlas());
        }
        List<String> names = likelyNames(skeleton);
        Optional<Path> named = names.stream()
                .map(skeleton::resolveSibling)
                .filter(assets.inputs()::isFile)
                .findFirst();
        if (named.isPresent() || !hasImages) {
            return named;
        }
        Optional<Path> renamed = underAnotherName().or(this::asPlainText);
        if (renamed.isPresent()) {
            return renamed;
        }
        List<Path> atlases = assets.inputs().list(FileNames.folder(skeleton)).stream()
                .filter(file -> FileNames.extension(file).equals("atlas")
                        && assets.inputs().isFile(file))
                .toList();
        Optional<Path> found = names.stream()
                .flatMap(name ->
                        atlases.stream().filter(file -> FileNames.name(file).equalsIgnoreCase(name)))
                .findFirst()
                .or(() -> underHashedName(names, atlases))
                .or(() -> atlases.size() == 1 ? Optional.of(atlases.get(0)) : Optional.empty());
        if (found.isEmpty() && options.requiresTextures()) {
            reportMissing(names.get(0), atlases);
        }
        return found;
    }

    /** The textures of the atlas that {@link #find} finds, with their regions named as the rig spells them. */
    Optional<Textures> open(Rig rig) {
        return find(SpineRegions.areNeeded(rig))
                .map(atlas -> SpineRegions.spelledFor(rig, read(new FileProbe(atlas, assets.inputs()))));
    }

    /** In another Unicode form, or as a Laya release has renamed it. */
    private Optional<Path> underAnotherName() {
        Path original = assets.inputs().beforeRelease(skeleton);
        return likelyNames(original).stream()
                .map(name -> assets.inputs().locate(original.resolveSibling(name)))
                .filter(assets.inputs()::isFile)
                .findFirst();
    }

    /** Several copies of one atlas may be of different ages, so none of them is taken. */
    private static Optional<Path> underHashedName(List<String> names, List<Path> atlases) {
        Map<String, List<Path>> byPlainName = atlases.stream()
                .collect(Collectors.groupingBy(
                        file -> CONTENT_HASH.matcher(FileNames.name(file)).replaceFirst("")));
        return names.stream()
                .flatMap(name -> Stream.ofNullable(byPlainName.get(name)))
                .findFirst()
                .filter(copies -> copies.size() == 1)
                .map(copies -> copies.get(0));
    }

    /** Cocos Creator's users name an atlas hero.txt, which might as well be notes. */
    private Optional<Path> asPlainText() {
        return Optional.of(skeleton.resolveSibling(FileNames.baseName(skeleton) + ".txt"))
                .filter(assets.inputs()::isFile)
                .filter(file -> SpineAtlas.recognizes(new FileProbe(file, assets.inputs()).head()));
    }

    private Textures read(FileProbe atlas) {
        UnsupportedFiles.foreignFormat(atlas).ifPresent(reason -> {
            throw reason;
        });
        return Atlases.open(atlas.source(), assets.inputs(), assets.options().alpha(), assets.diagnostics());
    }

    /** For hero-pro.json: those of hero-pro, and then those of hero. */
    private static List<String> likelyNames(Path skeleton) {
        List<String> names = new ArrayList<>();
        String stem = FileNames.baseName(skeleton);
        while (true) {
            for (String ending : ENDINGS) {
                names.add(stem + ending);
            }
            Matcher lastWord = LAST_WORD.matcher(stem);
            if (!lastWord.find() || lastWord.start() == 0) {
                return names;
            }
            stem = stem.substring(0, lastWord.start());
        }
    }

    private void reportMissing(String expected, List<Path> others) {
        String problem = "there is no " + expected + " beside the skeleton";
        if (!others.isEmpty()) {
            problem += ", and " + others.size() + " other atlases to choose from: "
                    + others.stream().limit(5).map(FileNames::name).collect(Collectors.joining(", "));
        }
        assets.diagnostics()
                .add(
                        Rule.ATLAS_MISSING,
                        Location.of(skeleton),
                        problem,
                        "Put its atlas there, or name it with --atlas.");
    }
}
