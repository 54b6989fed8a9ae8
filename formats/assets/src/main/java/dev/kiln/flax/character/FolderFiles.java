package dev.kiln.flax.character;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.flax.container.Guid;
import dev.kiln.flax.content.FlaxFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Finds the assets of a folder by id, as the engine does, whatever their files are called. */
final class FolderFiles {
    private final Inputs inputs;
    private final Diagnostics diagnostics;
    private final Map<String, Path> filesById = new HashMap<>();

    FolderFiles(Inputs inputs, Diagnostics diagnostics) {
        this.inputs = inputs;
        this.diagnostics = diagnostics;
    }

    void add(Guid id, Path file) {
        filesById.putIfAbsent(id.toString(), file);
    }

    /** Throws an {@link AssetException} if the folder lacks the asset, or it has an error. */
    FlaxFile find(String id, String what, FlaxFile user) {
        Path file = filesById.get(id);
        if (file == null) {
            throw new AssetException(
                    Rule.REFERENCE_MISSING,
                    Location.of(user.file()),
                    "no file of the folder has the id " + id + ", which is that of " + what,
                    "Restore the file, or convert the source again.");
        }
        return read(file);
    }

    /** Reports all of a file's faults, and throws its first error. */
    FlaxFile read(Path file) {
        return FlaxFile.readSound(inputs.read(file), diagnostics);
    }
}
