package dev.kiln.io;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** Finds a file whose name on disk is not the one by which an asset knows it. */
record FileLocator(Inputs inputs) {
    /** See {@link Inputs#locate}. */
    Path locate(Path wanted) {
        return inAnyForm(wanted, inputs::isFile)
                .or(() -> throughRelease(wanted, Release::releasedPath).flatMap(it -> inAnyForm(it, inputs::isFile)))
                .orElse(wanted);
    }

    /** See {@link Inputs#beforeRelease}. */
    Path beforeRelease(Path file) {
        return throughRelease(file, Release::originalPath).orElse(file);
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
            for (String form : List.of(name, Spellings.composed(name), Spellings.decomposed(name))) {
                if (exists.test(folder.resolve(form))) {
                    return Optional.of(folder.resolve(form));
                }
            }
            return hasOtherForms(name) ? inMixedForm(folder, name).filter(exists) : Optional.empty();
        });
    }

    private Optional<Path> inMixedForm(Path folder, String name) {
        String composed = Spellings.composed(name);
        return new Diagnostics()
                .attempt(() -> inputs.list(folder)).orElse(List.of()).stream()
                        .filter(entry ->
                                Spellings.composed(FileNames.name(entry)).equals(composed))
                        .findFirst();
    }

    private static boolean hasOtherForms(String name) {
        return !Spellings.composed(name).equals(Spellings.decomposed(name));
    }

    /** Asks the manifests above a file, nearest first. What they answer stays inside their folder. */
    private Optional<Path> throughRelease(Path file, BiFunction<Release, String, Optional<String>> ask) {
        Path folder = FileNames.folder(file).normalize();
        for (int level = FileNames.absolute(folder).getNameCount(); level >= 0; level--) {
            Path root = folder;
            Path manifest = root.resolve(Release.MANIFEST);
            if (inputs.isFile(manifest)) {
                Optional<Path> answer = ask.apply(inputs.release(manifest), FileNames.relative(root, file))
                        .flatMap(path -> new Diagnostics()
                                .attempt(() -> FileNames.resolveInside(root, path, Location.of(manifest))));
                if (answer.isPresent()) {
                    return answer;
                }
            }
            folder = folder.resolve("..").normalize();
        }
        return Optional.empty();
    }
}
