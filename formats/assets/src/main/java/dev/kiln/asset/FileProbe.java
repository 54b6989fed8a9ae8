package dev.kiln.asset;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A path whose content is read only as far as the openers ask, and only once. */
final class FileProbe {
    private static final int HEAD_BYTES = 4096;

    private final Path path;
    private final Inputs inputs;
    private final boolean folder;
    private @Nullable Source head;
    private @Nullable Source whole;
    private boolean notJson;

    FileProbe(Path path, Inputs inputs) {
        this.path = path;
        this.inputs = inputs;
        this.folder = inputs.isFolder(path);
    }

    Path path() {
        return path;
    }

    Inputs inputs() {
        return inputs;
    }

    boolean isFolder() {
        return folder;
    }

    /** See {@link FileNames#extension}. */
    String extension() {
        return FileNames.extension(path);
    }

    /** The first 4 kB of a file; empty for a folder. */
    Source head() {
        if (head == null) {
            head = folder ? new Source(path, new byte[0]) : inputs.readHead(path, HEAD_BYTES);
        }
        return head;
    }

    Source source() {
        if (whole == null) {
            whole = head().bytes().length < HEAD_BYTES && !folder ? head() : inputs.read(path);
        }
        return whole;
    }

    /** The content if it is a JSON object that parses. */
    Optional<Json> json() {
        notJson = notJson || !Json.startsObject(head());
        if (notJson) {
            return Optional.empty();
        }
        // If no opener claims the file, the fault is reported then.
        Optional<Json> json = new Diagnostics().attempt(() -> Json.of(source()));
        notJson = json.isEmpty();
        return json;
    }
}
