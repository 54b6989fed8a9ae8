package dev.kiln.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the shape that docs/architecture.md describes. */
class ArchitectureTest {
    /** From the ground up. A package may use those of lower rows, and none of its own row. */
    private static final List<List<String>> LAYERS = List.of(
            List.of(""),
            List.of("diagnostic", "geometry"),
            List.of("io", "work"),
            List.of("text"),
            List.of("json"),
            List.of("files"),
            List.of("output"),
            List.of("image", "rig"),
            List.of("atlas"),
            List.of("pose", "texture"),
            List.of("bake"),
            List.of("compare"),
            List.of("spine", "laya", "spx", "flax", "compact", "reduce", "diff"),
            List.of("asset"),
            List.of("check"),
            List.of("packer", "renderer"),
            List.of("pipeline"),
            List.of("cli"));

    private static String areaOf(JavaClass type) {
        String[] names = type.getPackageName().split("\\.");
        return names.length > 2 ? names[2] : "";
    }

    private static int layerOf(JavaClass type) {
        return IntStream.range(0, LAYERS.size())
                .filter(layer -> LAYERS.get(layer).contains(areaOf(type)))
                .findFirst()
                .orElseThrow(() -> new AssertionError(type.getName() + " is in no layer"));
    }

    @Test
    void arrowsPointDownOnly() {
        assertThat(MainClasses.ALL.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
                .filteredOn(use -> use.getTargetClass().getPackageName().startsWith("dev.kiln."))
                .isNotEmpty()
                .filteredOn(use -> !areaOf(use.getOriginClass()).equals(areaOf(use.getTargetClass()))
                        && layerOf(use.getTargetClass()) >= layerOf(use.getOriginClass()))
                .isEmpty();
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.kiln.(**)").should().beFreeOfCycles().check(MainClasses.ALL);
    }

    @Test
    void onlyTheCommandLinePrintsOrExits() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.kiln.cli..")
                .should()
                .accessTargetWhere(describe(
                        "prints or exits",
                        access -> access.getTargetOwner().isEquivalentTo(System.class)
                                && Set.of("out", "err", "exit").contains(access.getName())))
                .check(MainClasses.ALL);
    }

    @Test
    void onlyTheCommandLineKnowsItsParser() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.kiln.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(MainClasses.ALL);
    }

    @Test
    void everyClassHasANameOfItsOwn() {
        assertThat(MainClasses.ALL.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void onlyTheGlPackageLoadsOpenGl() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.kiln.renderer.gl")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.lwjgl.opengl..", "org.lwjgl.egl..")
                .check(MainClasses.ALL);
    }
}
