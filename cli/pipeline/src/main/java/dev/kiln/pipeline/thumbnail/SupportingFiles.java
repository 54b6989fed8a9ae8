package dev.kiln.pipeline.thumbnail;

import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.files.Inputs;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Tells the atlases and images that only serve an asset beside them, and so need no thumbnail of their own. The answer
 * depends on the folder alone, so every shard gives the same one. Safe to share between threads.
 */
final class SupportingFiles {
    /** In a crowded folder, only this many neighbours with the most similar names are asked. */
    private static final int MOST_NEIGHBOURS = 8;

    /** Some engines keep a .meta beside every file, which would crowd out the real owners. */
    private static final Set<String> NEVER_OWNERS = Set.of("meta", "mc", "mcc");

    /** Assets are drawn in this order, so that most owners have been opened before their parts come up. */
    enum Rank {
        OWNER,
        ATLAS,
        IMAGE;

        static Rank of(Path file) {
            if (Images.hasImageExtension(FileNames.name(file))) {
                return IMAGE;
            }
            return List.of("atlas", "txt").contains(FileNames.extension(file)) ? ATLAS : OWNER;
        }
    }

    private record Owner(Path file, String name, Rank rank) {}

    private final OpenOptions opening;
    private final Map<Path, List<String>> usedBy = new ConcurrentHashMap<>();
    private final Map<Path, List<Owner>> ownersByFolder = new ConcurrentHashMap<>();

    SupportingFiles(OpenOptions opening) {
        this.opening = opening;
    }

    /** The names of the atlas and pages that an asset uses in its own folder. */
    static List<String> of(Asset asset) {
        Path home = FileNames.folder(FileNames.absolute(asset.file()));
        Textures textures = asset.textures();
        return Stream.concat(
                        Stream.of(textures.places().file()),
                        textures.images().stream().map(ImageSource::file))
                .filter(file -> FileNames.folder(FileNames.absolute(file)).equals(home))
                .map(FileNames::name)
                .distinct()
                .toList();
    }

    /** Notes the files that an asset uses, to save opening it again. */
    void remember(Path file, List<String> parts) {
        usedBy.put(file, parts);
    }

    boolean isPart(Path file, Inputs inputs) {
        Rank rank = Rank.of(file);
        if (rank == Rank.OWNER) {
            return false;
        }
        String name = FileNames.name(file);
        List<Path> neighbours =
                ownersByFolder.computeIfAbsent(FileNames.folder(file), it -> owners(it, inputs)).stream()
                        .filter(other -> other.rank.compareTo(rank) < 0)
                        .sorted(Comparator.comparingInt(other -> -sharedStart(name, other.name)))
                        .map(Owner::file)
                        .filter(inputs::isFile)
                        .limit(MOST_NEIGHBOURS)
                        .sorted(Comparator.comparing(other -> !usedBy.containsKey(other)))
                        .toList();
        return neighbours.stream().anyMatch(other -> partsOf(other, inputs).contains(name));
    }

    private static List<Owner> owners(Path folder, Inputs inputs) {
        return inputs.list(folder).stream()
                .map(entry -> new Owner(entry, FileNames.name(entry), Rank.of(entry)))
                .filter(owner -> owner.rank != Rank.IMAGE)
                .filter(entry -> !NEVER_OWNERS.contains(FileNames.extension(entry.file)))
                .toList();
    }

    private List<String> partsOf(Path file, Inputs inputs) {
        List<String> parts = usedBy.get(file);
        if (parts == null) {
            parts = new Assets(inputs, opening, new Diagnostics())
                    .openForPreview(file)
                    .map(SupportingFiles::of)
                    .orElse(List.of());
            remember(file, parts);
        }
        return parts;
    }

    static int sharedStart(String one, String other) {
        int length = 0;
        while (length < Math.min(one.length(), other.length()) && one.charAt(length) == other.charAt(length)) {
            length++;
        }
        return length;
    }
}
