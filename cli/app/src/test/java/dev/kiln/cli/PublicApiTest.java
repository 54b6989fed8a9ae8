package dev.kiln.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.kiln.Internal;
import dev.kiln.cli.render.Kiln;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Rule;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.pipeline.AssetPipeline;
import dev.kiln.pipeline.convert.ConvertOptions;
import dev.kiln.pipeline.convert.TargetFormat;
import dev.kiln.pipeline.verify.VerifyOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the supported API of docs/library.md against the code. */
class PublicApiTest {
    private static final Pattern ROW = Pattern.compile("(?m)^\\| `(dev\\.kiln[\\w.]*)` \\|([^|]*)\\|");

    private static String page() throws IOException {
        return Files.readString(Fixtures.repository().resolve("docs/library.md"));
    }

    private static boolean isSupported(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC)
                && !type.isAnnotatedWith(Internal.class)
                && type.getEnclosingClass().map(PublicApiTest::isSupported).orElse(true);
    }

    private static boolean isSupported(JavaMember member) {
        return member.getModifiers().contains(JavaModifier.PUBLIC)
                && !member.isAnnotatedWith(Internal.class)
                && isSupported(member.getOwner());
    }

    private static boolean isInternal(JavaClass type) {
        return type.getPackageName().startsWith("dev.kiln") && !isSupported(type);
    }

    @Test
    void everyPublicClassIsListedOrMarkedInternal() throws IOException {
        List<String> listed = ROW.matcher(page())
                .results()
                .flatMap(row -> Stream.of(row.group(2).split(","))
                        .map(name -> row.group(1) + "." + name.replace('`', ' ').strip()))
                .toList();

        assertThat(MainClasses.ALL.stream().filter(type -> type.isTopLevelClass() && isSupported(type)))
                .extracting(JavaClass::getName)
                .as("the public classes that are not marked @Internal")
                .containsExactlyInAnyOrderElementsOf(listed);
    }

    @Test
    void nothingSupportedTakesOrGivesAnInternalType() {
        assertThat(MainClasses.ALL.stream().flatMap(type -> type.getMembers().stream()))
                .filteredOn(member -> isSupported(member))
                .isNotEmpty()
                .filteredOn(member -> member.getAllInvolvedRawTypes().stream().anyMatch(PublicApiTest::isInternal))
                .isEmpty();
    }

    @Test
    void theExamplePacksConvertsAndRendersWithTheSupportedApiAlone(@TempDir Path folder) throws Exception {
        Path out = folder.resolve("out");
        runExample("Pipeline", folder, Fixtures.path("demo/cinder.json"), Fixtures.path("demo/images"), out);
        Run.kiln("verify", Fixtures.path("demo/cinder.json"), out.resolve("hero.kiln"), "--tolerance", 0.5)
                .succeeds();
        assertThat(Kiln.visible(Kiln.picture(out.resolve("walk.png"))).height).isGreaterThan(200);
    }

    @Test
    void theExampleValidatesConvertsAndVerifies(@TempDir Path folder) throws Exception {
        Path skeleton = Fixtures.path("broken/validate/doll.json");
        assertThat((double) runExample("Export", folder, skeleton, folder.resolve("out")))
                .isLessThan(0.1);
        Run.kiln("verify", skeleton, folder.resolve("out/doll.skel")).succeeds();
    }

    @Test
    void thePipelineGivesFaultsAsValuesAndKeepsForeignFiles(@TempDir Path out) throws IOException {
        AssetPipeline kiln = AssetPipeline.DEFAULT;
        Path doll = Fixtures.path("broken/validate/doll.json");
        ConvertOptions toKiln = ConvertOptions.to(TargetFormat.KILN);
        Path result = Files.writeString(out.resolve("doll.kiln"), "mine");
        AssetPipeline.Converted refused = kiln.convert(List.of(doll), out, toKiln);
        assertThat(refused.succeeded()).isFalse();
        assertThat(refused.files()).isEmpty();
        assertThat(refused.diagnostics()).extracting(Diagnostic::rule).contains(Rule.OUTPUT_CONFLICT);
        assertThat(result).hasContent("mine");
        assertThat(kiln.verify(doll, result, VerifyOptions.DEFAULT).worstVertex())
                .isNaN();

        assertThat(kiln.withOverwrite(true).convert(List.of(doll), out, toKiln).files())
                .contains(result);
        assertThat(kiln.convert(List.of(doll), out, toKiln).files()).contains(result);
        Run.kiln("convert", doll, "-o", out, "--embed").succeeds();
        assertThat(kiln.validate(List.of(doll), out.resolve("absent.json")).passes(false))
                .isFalse();
        assertThat(kiln.validate(List.of(doll.resolveSibling("region-missing.json")), null)
                        .diagnostics())
                .extracting(Diagnostic::rule)
                .contains(Rule.REGION_MISSING);
        assertThatIllegalArgumentException().isThrownBy(() -> kiln.convert(List.of(doll), out, toKiln.withFps(30.0)));
    }

    /** Compiles a class of the page, checks that it uses only what is supported, and calls its "run". */
    private Object runExample(String name, Path folder, Object... paths) throws Exception {
        String code = Stream.of(page().split("```(java)?\n"))
                .filter(it -> it.contains("public class " + name))
                .findFirst()
                .orElseThrow();
        Path source = Files.writeString(folder.resolve(name + ".java"), code);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        String classPath = System.getProperty("java.class.path");
        ToolProvider.getSystemJavaCompiler().run(null, null, errors, "-proc:none", "-cp", classPath, source.toString());
        assertThat(folder.resolve(name + ".class"))
                .as(errors.toString(StandardCharsets.UTF_8))
                .exists();
        assertThat(new ClassFileImporter().importPath(folder).get(name).getAccessesFromSelf())
                .filteredOn(access -> access.getTargetOwner().getPackageName().startsWith("dev.kiln"))
                .isNotEmpty()
                .allMatch(
                        access -> isSupported(access.getTarget().resolveMember().orElseThrow()));
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Class<?>[] types = Collections.nCopies(paths.length, Path.class).toArray(Class<?>[]::new);
            return loader.loadClass(name).getMethod("run", types).invoke(null, paths);
        }
    }
}
