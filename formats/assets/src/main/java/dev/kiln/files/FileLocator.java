package dev.kiln.files;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds a file whose name on disk is not the one by which an asset knows it. */
record FileLocator(Inputs inputs) {
    /** See {@link Inputs#locate}. */
    Path locate(Path wanted) {
        return inAnyForm(wanted, inputs::isFile)
                .or(() -> throughRelease(wanted, ReleaseManifest::releasedPath)
                        .flatMap(it -> inAnyForm(it, inputs::isFile).stream())
                        .findFirst())
                .orElse(wanted);
    }

    /** See {@link Inputs#beforeRelease}. */
    Path beforeRelease(Path file) {
        return throughRelease(file, ReleaseManifest::originalPath).findFirst().orElse(file);
    }

    private Optional<Path> inAnyForm(Path wanted, Predicate<Path> exists) {
        if (exists.test(wanted)) {
            return Optional.of(wanted);
        }
        if (!hasOtherForms(wanted.toString())) {
            return Optional.empty();
        }
        String name = FileNames.name(wanted);
        return inAnyForm(FileNames.folder(wanted), inputs::isFolder).flatMap(folder -> {
            // The two usual forms are tried first, since a listing for each of many files would be slow.
            for (String form : List.of(name, NameVariants.composed(name), NameVariants.decomposed(name))) {
                if (exists.test(folder.resolve(form))) {
                    return Optional.of(folder.resolve(form));
                }
            }
            String composed = NameVariants.composed(name);
            List<Path> entries = hasOtherForms(name) ? inputs.listIfReadable(folder) : List.of();
            return entries.stream()
                    .filter(it -> NameVariants.composed(FileNames.name(it)).equals(composed))
                    .findFirst()
                    .filter(exists);
        });
    }

    private static boolean hasOtherForms(String name) {
        return !NameVariants.composed(name).equals(NameVariants.decomposed(name));
    }

    /** Asks the manifests above a file, nearest first. What they answer stays inside their folder. */
    private Stream<Path> throughRelease(Path file, BiFunction<ReleaseManifest, String, Optional<String>> ask) {
        Path home = FileNames.folder(file).normalize();
        return Stream.iterate(home, folder -> folder.resolve("..").normalize())
                .limit(FileNames.absolute(home).getNameCount() + 1L)
                .flatMap(root -> inputs.releasesIn(root).stream()
                        .flatMap(release -> ask.apply(release, FileNames.relative(root, file)).stream())
                        .flatMap(path -> new Diagnostics()
                                .attempt(() -> FileNames.resolveInside(root, path, Location.of(root))).stream()));
    }
}
