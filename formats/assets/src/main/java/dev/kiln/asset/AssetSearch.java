package dev.kiln.asset;

import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Lists what may be assets among some paths. */
final class AssetSearch {
    private final Assets assets;
    private final Map<Path, Candidate> found = new LinkedHashMap<>();

    private AssetSearch(Assets assets) {
        this.assets = assets;
    }

    /** See {@link Assets#find}. */
    static List<Candidate> among(List<Path> paths, Assets assets) {
        AssetSearch search = new AssetSearch(assets);
        for (Path path : paths) {
            if (assets.inputs().isFolder(path)) {
                assets.diagnostics().succeeds(() -> search.addBelow(path));
            } else {
                search.add(new Candidate(path, FileNames.folder(path), true));
            }
        }
        return List.copyOf(search.found.values());
    }

    private void addBelow(Path top) {
        Set<Path> flaxFolders = new HashSet<>();
        for (Path file : assets.inputs().walk(top)) {
            Path folder = FileNames.folder(file);
            if (FileNames.extension(file).equals("flax")
                    && flaxFolders.add(folder)
                    && assets.kindOf(folder).equals(Optional.of(AssetKind.FLAX_FOLDER))) {
                Path base = folder.equals(top) ? FileNames.folder(FileNames.absolute(top)) : top;
                add(new Candidate(folder, base, false));
            }
            add(new Candidate(file, top, false));
        }
    }

    private void add(Candidate candidate) {
        found.putIfAbsent(FileNames.absolute(candidate.path()), candidate);
    }
}
