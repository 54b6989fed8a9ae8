package dev.kiln.cli.init;

import dev.kiln.files.Glob;
import dev.kiln.io.FileNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Decides which loose images share an atlas. */
final class SpriteGroups {
    /** Folders that hold all of a game's art, so that each folder in them is an atlas. */
    private static final Glob CONTAINERS = new Glob("{*assets,src,public,static,www,res,resources,content,bin,laya}");
    /** What a browser, a shop or a README shows. */
    private static final Glob NO_SPRITES =
            new Glob("{icon,icon{-,_}*,favicon*,apple-touch-icon*,ic_launcher*,screenshot*}.*");
    /** AssetPack's tag for a folder that is one atlas. */
    private static final String ATLAS_TAG = "{tps}";

    private SpriteGroups() {}

    /** The images by the folder that their names start at: the outermost that holds nothing but sprites. */
    static SortedMap<Path, List<Path>> of(SourceTree tree, ProjectAssets found) {
        List<Path> sprites =
                found.sprites.stream().filter(image -> isSprite(image, tree)).toList();
        Set<Path> split = new HashSet<>();
        found.assets.keySet().forEach(asset -> split.addAll(tree.foldersAbove(asset)));
        for (Path image : sprites) {
            for (Path folder : tree.foldersAbove(image)) {
                if (isTagged(folder)) {
                    split.addAll(tree.foldersAbove(folder));
                } else if (CONTAINERS.matches(SourceTree.lowerName(folder)) || tree.isProject(folder)) {
                    split.add(folder);
                    split.addAll(tree.foldersAbove(folder));
                }
            }
        }
        boolean allInOne = split.isEmpty()
                && sprites.stream().anyMatch(image -> FileNames.folder(image).equals(tree.top()));
        if (!allInOne) {
            split.add(tree.top());
        }
        SortedMap<Path, List<Path>> groups = new TreeMap<>();
        for (Path image : sprites) {
            Path outermost = tree.foldersAbove(image).stream()
                    .filter(folder -> !split.contains(folder))
                    .reduce((inner, outer) -> outer)
                    .orElse(FileNames.folder(image));
            groups.computeIfAbsent(outermost, key -> new ArrayList<>()).add(image);
        }
        return groups;
    }

    private static boolean isSprite(Path image, SourceTree tree) {
        Path folder = FileNames.folder(image);
        boolean served = Set.of("public", "static").contains(FileNames.name(folder));
        boolean decoration = (served || tree.isProject(folder)) && NO_SPRITES.matches(SourceTree.lowerName(image));
        return !decoration && !isLayaCopy(image, tree);
    }

    /** LayaAir 1 and 2 copy what is too large for an atlas from laya/assets to bin. */
    private static boolean isLayaCopy(Path image, SourceTree tree) {
        return tree.foldersAbove(image).stream()
                .anyMatch(folder -> folder.endsWith("bin")
                        && Files.exists(folder.resolveSibling("laya/assets").resolve(folder.relativize(image))));
    }

    private static boolean isTagged(Path folder) {
        return FileNames.name(folder).contains(ATLAS_TAG);
    }
}
