package dev.kiln.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.fixtures.Fixtures;
import dev.kiln.pipeline.job.Version;
import dev.kiln.rig.Rig;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs what {@code mvn package} made, as its users do. */
@DisabledOnOs(OS.WINDOWS)
class ArchiveIT {
    private static final String NAME = "kiln-" + Version.NUMBER;

    @TempDir
    static Path home;

    private static Path installed;

    @BeforeAll
    static void unpack() throws Exception {
        installed = home.resolve("my tools").resolve(NAME);
        Path archive = Fixtures.repository().resolve("cli/target/" + NAME + ".tar.gz");
        shell("mkdir 'my tools' && tar -xzf '" + archive + "' -C 'my tools' && ln -s 'my tools/" + NAME
                        + "/bin/kiln' kiln")
                .succeeds();
    }

    @Test
    void buildsTheDemoThroughALinkAndLeavesItsOwnFolderAlone() throws Exception {
        String listing = "find 'my tools' | sort";
        String before = shell(listing).out();

        Run run = shell("./kiln build 'my tools/" + NAME + "/demo' -o result").succeeds();

        assertThat(run.out()).contains("The results are");
        assertThat(home.resolve("result/game/cinder.kiln")).isNotEmptyFile();
        assertThat(shell(listing).out()).isEqualTo(before);
        assertThat(home.resolve("cache/kiln")).isDirectoryContaining("glob:**.jsa");
    }

    @Test
    void opensNonAsciiPathsUnderTheCLocale() throws Exception {
        Run run = shell("name=$(printf '\\347\\252\\257 x') && cp -R 'my tools/" + NAME + "/demo' \"$name\""
                + " && LC_ALL=C ./kiln convert \"$name/cinder.json\" -o \"$name/done\"");

        assertThat(run.succeeds().out()).contains("\u7aaf x/done/cinder.kiln");
    }

    @Test
    void takesJavaOptionsThatReplaceItsOwn() throws Exception {
        Run run = shell("KILN_OPTS='-Xmx64m -XX:+UseSerialGC' ./kiln --version").succeeds();

        assertThat(run.out()).isEqualTo("kiln " + Version.NUMBER + "\n");
        assertThat(run.err()).isEmpty();
    }

    @Test
    void saysWhenThereIsNoJava() throws Exception {
        assertThat(shell("JAVA_HOME=nowhere ./kiln --version").exitsWith(3).err())
                .contains("Install Java 17");
    }

    @Test
    void theJarRunsByItself() throws Exception {
        Run run = shell(
                "cd 'my tools/" + NAME + "' && \"$JAVA_HOME/bin/java\" -jar lib/kiln.jar inspect demo/cinder.json");

        assertThat(run.succeeds().out()).contains("walk");
    }

    @Test
    void theExampleProjectPlaysAKilnFileWithOnlyTheRuntime() throws Exception {
        Run.kiln("convert", Fixtures.path("demo/cinder.json"), "-o", home.resolve("played"))
                .succeeds();
        String classPath = Stream.of(System.getProperty("java.class.path").split(":"))
                .filter(entry -> entry.matches(".*(/formats/runtime/target/|kiln-runtime).*"))
                .collect(Collectors.joining(":"));
        Path source = Fixtures.path("library-user/src/main/java/example/Play.java");

        Run run = shell("\"$JAVA_HOME/bin/java\" -cp '" + classPath + "' '" + source + "' played/cinder.kiln walk");

        assertThat(run.succeeds().out()).containsPattern("frame 3: \\d\\d+ triangles");
    }

    @Test
    void everyRewrittenClassOfTheJarPassesTheVerifier() throws Exception {
        Path jar = installed.resolve("lib/kiln.jar");
        try (JarFile entries = new JarFile(jar.toFile());
                URLClassLoader loader =
                        new URLClassLoader(new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
            List<String> names = entries.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.matches("dev/kiln/.*\\.class"))
                    .toList();
            assertThat(names).anyMatch(name -> name.contains("$Lambda"));
            for (String name : names) {
                // Listing its methods links a class, which verifies it.
                loader.loadClass(name.replace(".class", "").replace('/', '.')).getDeclaredMethods();
            }
        }
    }

    @Test
    void completesCommandsAndOptions() throws IOException {
        assertThat(Files.readString(installed.resolve("completion/kiln.bash"))).contains("thumbnails", "--depfile");
    }

    @Test
    void holdsNativesForBothProcessorsAndANoticeForEveryLibrary() throws IOException {
        String notices = Files.readString(installed.resolve("THIRD-PARTY-NOTICES.txt"));
        try (JarFile jar = new JarFile(installed.resolve("lib/kiln.jar").toFile())) {
            List<String> names = jar.stream().map(ZipEntry::getName).toList();
            List<String> libraries = names.stream()
                    .filter(name -> name.endsWith(".class") && !name.matches("(META-INF|dev/kiln)/.*"))
                    .map(name -> name.replaceFirst("((com|org|net|io|tools)/[^/]+|[^/]+).*", "$1")
                            .replace('/', '.'))
                    .distinct()
                    .toList();

            assertThat(names).contains("linux/x64/org/lwjgl/liblwjgl.so", "linux/arm64/org/lwjgl/liblwjgl.so");
            assertThat(names.stream().filter(name -> name.matches("(linux|macos|windows)/.*/(lib)?ktx\\.\\w+")))
                    .hasSize(6);
            assertThat(notices).contains(libraries);
        }
    }

    private static Run shell(String script) throws Exception {
        return Shell.run(home, script);
    }

    @Test
    void theRuntimeNeedsOnlyJavaBase() {
        Path runtime = Path.of(URI.create(
                Rig.class.getProtectionDomain().getCodeSource().getLocation().toString()));
        StringWriter found = new StringWriter();

        ToolProvider.findFirst("jdeps")
                .orElseThrow()
                .run(new PrintWriter(found), new PrintWriter(found), "-summary", runtime.toString());

        assertThat(found.toString().lines()).singleElement().asString().endsWith("-> java.base");
    }
}
