package dev.kiln.flax.content;

import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import dev.kiln.output.Outputs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The folder of a Flax project that holds its assets, within which their ids must differ. */
final class ContentFolder {
    private ContentFolder() {}

    /**
     * The folder named "Content" above a path: the one beside a project file, or else the nearest. Folders above a
     * checkout do not count, since they differ from machine to machine. Nor do those above a build's staging
     * folder, which stands in for the output folder, wherever that is.
     */
    static Optional<Path> above(Path path) {
        List<Path> named = new ArrayList<>();
        Inputs unrecorded = new Inputs();
        for (Path folder = FileNames.absolute(path).getParent(); folder != null; folder = folder.getParent()) {
            boolean staging = FileNames.name(folder).endsWith(Outputs.STAGING_SUFFIX);
            if (staging || FileNames.name(folder).equals("Content")) {
                named.add(folder);
            }
            Path git = folder.resolve(".git");
            if (staging || unrecorded.isFolder(git) || unrecorded.isFile(git)) {
                break;
            }
        }
        return named.stream()
                .filter(folder -> named.size() == 1 || holdsProject(FileNames.folder(folder), unrecorded))
                .findFirst()
                .or(() -> named.stream().findFirst());
    }

    private static boolean holdsProject(Path folder, Inputs inputs) {
        return inputs.isFolder(folder)
                && inputs.list(folder).stream()
                        .anyMatch(file -> FileNames.extension(file).equals("flaxproj"));
    }
}
