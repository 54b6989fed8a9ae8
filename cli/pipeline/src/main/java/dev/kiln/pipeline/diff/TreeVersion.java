package dev.kiln.pipeline.diff;

import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.asset.Assets;
import dev.kiln.asset.Candidate;
import dev.kiln.asset.OpenOptions;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The old or the new files.
 *
 * @param root the folder or file that was named
 * @param revision the git revision that {@code inputs} show in place of the working tree; null for the files on disk
 * @param namesFromRoot whether files are named from the root in reports, and not from the working folder
 */
record TreeVersion(Path root, Inputs inputs, @Nullable String revision, boolean namesFromRoot) {
    Path resolve(Path relative) {
        return root.resolve(relative).normalize();
    }

    String nameOf(Path file) {
        String name = FileNames.relative(namesFrom(), file);
        return name.isEmpty() ? "." : name;
    }

    /** The reverse of {@link #nameOf}. */
    Path fileNamed(String name) {
        return namesFrom().resolve(name).normalize();
    }

    /** Reports get published, so they name no folder above what is compared, unless it is below the working one. */
    private Path namesFrom() {
        if (namesFromRoot) {
            return root;
        }
        Path working = Path.of("");
        return root.isAbsolute() && !root.startsWith(FileNames.absolute(working)) ? FileNames.folder(root) : working;
    }

    /** What a path holds; empty if it is absent or no asset. Throws an {@link AssetException} for a damaged one. */
    Optional<AssetKind> kindOf(Path path, boolean named, Diagnostics warnings) {
        if (!inputs.isFile(path) && !inputs.isFolder(path)) {
            return Optional.empty();
        }
        Assets assets = new Assets(inputs, OpenOptions.DEFAULT, warnings);
        return located(() -> assets.kindOf(new Candidate(path, root, named)));
    }

    /** Where the other version has an asset, a file too damaged to tell its kind must not pass for an absent one. */
    void requireUndamaged(Path relative) {
        try {
            if (inputs.isFile(resolve(relative))) {
                kindOf(resolve(relative), true, new Diagnostics());
            }
        } catch (AssetException e) {
            if (e.diagnostic().rule() != Rule.FORMAT_UNSUPPORTED) {
                throw e;
            }
        }
    }

    /** Throws an {@link AssetException} with its first error. Warnings are left to {@code validate}. */
    Asset open(Path path, OpenOptions options) {
        return located(() -> Assets.load(path, options, inputs));
    }

    /** A fault in a revision is at a path where the working tree may be sound, so its message names the revision. */
    private <T> T located(Supplier<T> work) {
        try {
            return work.get();
        } catch (AssetException e) {
            if (revision == null) {
                throw e;
            }
            Diagnostic fault = e.diagnostic();
            String remedy = fault.problem().contains("Git LFS")
                    ? "Run \"git lfs fetch origin " + revision + "\" to get that revision's files."
                    : fault.remedy();
            throw new AssetException(fault.rule(), fault.where(), "in " + revision + ", " + fault.problem(), remedy);
        }
    }
}
