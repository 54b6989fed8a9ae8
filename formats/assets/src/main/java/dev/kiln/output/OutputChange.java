package dev.kiln.output;

import dev.kiln.io.FileNames;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One file that a commit is to write or remove.
 *
 * @param file as the caller named it
 * @param target its absolute path, in the real path of its folder
 * @param staged the new content; null for a removal
 * @param fingerprint of the new content
 * @param owner null if no record is kept of it
 */
record OutputChange(
        Kind kind,
        Path file,
        Path target,
        @Nullable Path staged,
        String fingerprint,
        @Nullable OutputOwner owner) {
    /** What happens if someone else's file is in the way. */
    enum Kind {
        /** The commit is refused. */
        FIXED_NAME,
        /** The commit is refused, and the caller chooses again. */
        CHOSEN_NAME,
        /** The file there is kept, and the rest is committed. */
        EDITABLE,
        /** The file there is kept. */
        REMOVAL
    }

    Path folder() {
        return FileNames.folder(target);
    }

    String name() {
        return FileNames.name(target);
    }

    boolean isOwnerOf(OutputRecord.Entry entry) {
        return owner != null && owner.owns(folder(), entry);
    }
}
