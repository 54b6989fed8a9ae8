package dev.kiln.cli;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import dev.kiln.fixtures.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The compiled classes that Kiln ships: those with a main source in one of its modules. */
final class MainClasses {
    private static final List<Path> SOURCE_ROOTS = Stream.of(
                    "formats/runtime", "formats/assets", "packer", "renderer/offscreen", "cli/pipeline", "cli/app")
            .map(module -> Fixtures.repository().resolve(module).resolve("src/main/java"))
            .toList();

    static final JavaClasses ALL =
            new ClassFileImporter().withImportOption(MainClasses::hasMainSource).importPackages("dev.kiln");

    private MainClasses() {}

    private static boolean hasMainSource(Location classFile) {
        String uri = classFile.asURI().toString();
        String source = uri.substring(uri.lastIndexOf("dev/kiln/")).replaceFirst("(\\$.*)?\\.class$", ".java");
        return SOURCE_ROOTS.stream().anyMatch(root -> Files.isRegularFile(root.resolve(source)));
    }
}
