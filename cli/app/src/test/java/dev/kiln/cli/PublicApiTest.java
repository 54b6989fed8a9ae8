package dev.kiln.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.kiln.Internal;
import dev.kiln.cli.render.Kiln;
import dev.kiln.fixtures.Fixtures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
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
        Path source = Files.writeString(folder.resolve("Pipeline.java"), page().split("```(java)?\n")[3]);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        String classPath = System.getProperty("java.class.path");
        ToolProvider.getSystemJavaCompiler().run(null, null, errors, "-proc:none", "-cp", classPath, source.toString());
        assertThat(folder.resolve("Pipeline.class"))
                .as(errors.toString(StandardCharsets.UTF_8))
                .exists();

        assertThat(new ClassFileImporter().importPath(folder).get("Pipeline").getAccessesFromSelf())
                .filteredOn(access -> access.getTargetOwner().getPackageName().startsWith("dev.kiln"))
                .isNotEmpty()
                .allMatch(
                        access -> isSupported(access.getTarget().resolveMember().orElseThrow()));

        Path out = folder.resolve("out");
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Method run = loader.loadClass("Pipeline").getMethod("run", Path.class, Path.class, Path.class);
            run.invoke(null, Fixtures.path("demo/cinder.json"), Fixtures.path("demo/images"), out);
        }
        Run.kiln("verify", Fixtures.path("demo/cinder.json"), out.resolve("hero.kiln"), "--tolerance", 0.5)
                .succeeds();
        assertThat(Kiln.visible(Kiln.picture(out.resolve("walk.png"))).height).isGreaterThan(200);
    }
}
