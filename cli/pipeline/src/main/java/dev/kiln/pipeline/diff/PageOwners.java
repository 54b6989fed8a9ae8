package dev.kiln.pipeline.diff;

import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Page;
import dev.kiln.compact.KilnFile;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the files that did not change themselves, but whose atlas or pages did. */
final class PageOwners {
    /** The extensions of what may name a page. */
    private static final Set<String> DESCRIPTORS = Set.of("atlas", "als", "txt", "json", "xml", "plist", "kiln", "sk");

    private static final Set<String> SKELETONS = Set.of("json", "skel", "kiln");

    /** How many folders above an image its atlas is looked for. */
    private static final int LEVELS = 3;

    private final TreeVersion version;
    private final Map<Path, List<Path>> listings = new HashMap<>();

    PageOwners(TreeVersion version) {
        this.version = version;
    }

    static boolean mayServeAnAsset(Path file) {
        return DESCRIPTORS.contains(FileNames.extension(file)) || Images.hasImageExtension(FileNames.name(file));
    }

    /** The files that name one of these images as a page, or are named after it. All paths are relative. */
    Set<Path> ofImages(Collection<Path> images) {
        Map<Path, Set<String>> namesByFolder = new HashMap<>();
        Set<Path> stems = new HashSet<>();
        for (Path image : images) {
            stems.add(image.resolveSibling(FileNames.baseName(image)));
            Path folder = image;
            for (int level = 0; level < LEVELS; level++) {
                folder = FileNames.folder(folder);
                namesByFolder.computeIfAbsent(folder, unused -> new HashSet<>()).add(FileNames.name(image));
            }
        }
        Set<Path> owners = new HashSet<>();
        namesByFolder.forEach((folder, names) -> {
            for (Path file : filesIn(folder)) {
                if (DESCRIPTORS.contains(FileNames.extension(file))
                        && (stems.contains(file.resolveSibling(FileNames.baseName(file))) || namesAny(file, names))) {
                    owners.add(file);
                }
            }
        });
        return owners;
    }

    /** The files beside an atlas that would find it if they are skeletons. */
    List<Path> ofAtlas(Path atlas) {
        List<Path> neighbours = filesIn(FileNames.folder(atlas));
        boolean alone = neighbours.stream()
                        .filter(file -> FileNames.extension(file).equals("atlas"))
                        .count()
                == 1;
        String stem = FileNames.baseName(atlas).replace("-pma", "");
        Assets finder = new Assets(version.inputs(), OpenOptions.DEFAULT, new Diagnostics());
        return neighbours.stream()
                .filter(file -> SKELETONS.contains(FileNames.extension(file))
                        && (alone || FileNames.name(file).startsWith(stem)))
                .filter(file -> finder.atlasOf(version.resolve(file)).equals(Optional.of(version.resolve(atlas))))
                .toList();
    }

    private List<Path> filesIn(Path folder) {
        return listings.computeIfAbsent(
                folder,
                unused -> !version.inputs().isFolder(version.resolve(folder))
                        ? List.of()
                        : version.inputs().list(version.resolve(folder)).stream()
                                .map(file -> folder.resolve(FileNames.name(file)))
                                .toList());
    }

    /** A file that cannot be read is passed over, since it may be anyone's. */
    private boolean namesAny(Path file, Set<String> images) {
        return new Diagnostics()
                .attempt(() -> mentions(version.inputs().read(version.resolve(file)), images))
                .orElse(false);
    }

    private static boolean mentions(Source source, Set<String> images) {
        String text = KilnFile.recognizes(source)
                ? KilnFile.of(source).atlas().pages().stream().map(Page::file).collect(Collectors.joining("\n"))
                : new String(source.bytes(), StandardCharsets.UTF_8);
        for (String ending : images.stream()
                .map(name -> name.substring(name.lastIndexOf('.')))
                .collect(Collectors.toSet())) {
            for (int dot = text.indexOf(ending); dot >= 0; dot = text.indexOf(ending, dot + 1)) {
                int start = dot;
                while (start > Math.max(0, dot - 255) && "/\\\"'>\n\ufeff".indexOf(text.charAt(start - 1)) < 0) {
                    start--;
                }
                if (images.contains(text.substring(start, dot + ending.length()).strip())) {
                    return true;
                }
            }
        }
        return false;
    }
}
