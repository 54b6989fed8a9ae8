package dev.kiln.cli.init;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.files.Glob;
import dev.kiln.files.Inputs;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.text.TextEncoding;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The files of a project, without the folders of its releases and tools. All paths are absolute. */
final class SourceTree {
    /** These hold no sources, wherever they are. */
    private static final Glob NEVER_SOURCES = new Glob(
            "{node_modules,bower_components,__macosx,dist,screenshots,*.xcassets,*.app,*.iconset,*.xcodeproj}");
    /** These could also name sprites, as tools/axe.png does. */
    private static final Glob RARELY_SOURCES = new Glob("{release,releases,build,builds,out,output,target,obj,temp,tmp,"
            + "cache,library,local,binaries,addons,tools,vendor,libs,frameworks,coverage,docs,doc,webapp,war}");
    /** These are a platform's launcher icons and splash screens, in a module of a Gradle or Maven project. */
    private static final Glob LAUNCHER_FOLDERS =
            new Glob("{{android,app}/res,{android,app}/src/main/res,ios/data,ios-moe/xcode,"
                    + "{lwjgl2,lwjgl3,desktop}/icons,lwjgl3/src/main/resources}");

    private static final Glob PROJECT_FILES = new Glob("{package.json,project.json,project.godot,*.flaxproj,*.laya,"
            + "*.gradle,*.gradle.kts,pom.xml,cmakelists.txt,index.html}");

    private final Path top;
    private final Path out;
    private final Inputs inputs = new Inputs();
    private final SortedSet<Path> leftOut = new TreeSet<>();
    private final Map<Path, Boolean> projectFolders = new HashMap<>();
    private final Map<Path, List<String>> ignored = new HashMap<>();
    private final List<Path> files;

    SourceTree(Path top) {
        this.top = top;
        Path free = top.resolve("out");
        for (int n = 1; holdsOtherFiles(free); n++) {
            free = top.resolve(n == 1 ? "kiln-out" : "kiln-out-" + n);
        }
        this.out = free;
        this.files = new Inputs(this::admits).walk(top);
        // It appears with the first install.
        files.stream()
                .filter(file -> file.endsWith("package.json"))
                .forEach(file -> leftOut.add(file.resolveSibling("node_modules")));
    }

    Path top() {
        return top;
    }

    /** A folder for the outputs that holds nothing of the user's. */
    Path out() {
        return out;
    }

    List<Path> files() {
        return files;
    }

    SortedSet<Path> leftOut() {
        return leftOut;
    }

    private boolean holdsOtherFiles(Path folder) {
        return Files.exists(folder)
                && !isBuildOutput(folder)
                && !(Files.isDirectory(folder) && inputs.list(folder).isEmpty());
    }

    private static boolean isBuildOutput(Path folder) {
        return Files.isDirectory(folder.resolve(".kiln-cache"));
    }

    private boolean admits(Path path) {
        if (path.equals(out)) {
            return false;
        }
        if (Files.isDirectory(path) && holdsNoSources(path)) {
            leftOut.add(path);
            return false;
        }
        return true;
    }

    private boolean holdsNoSources(Path folder) {
        String name = lowerName(folder);
        Path parent = FileNames.folder(folder);
        if (NEVER_SOURCES.matches(name) || isBuildOutput(folder) || isGitIgnored(folder) || isLaunchers(folder)) {
            return true;
        }
        if (name.equals("bin")) {
            // LayaAir 1 and 2 keep the game's own files there.
            return isProject(parent) && !Files.isDirectory(parent.resolve("laya"));
        }
        if (!RARELY_SOURCES.matches(name)) {
            return false;
        }
        boolean mayBeSprites = name.equals("tools") || name.equals("library");
        return isProject(parent) || (parent.equals(top) && !(mayBeSprites && holdsOnlyImages(folder)));
    }

    private boolean isLaunchers(Path folder) {
        return foldersAbove(folder).stream()
                .anyMatch(above -> LAUNCHER_FOLDERS.matches(FileNames.relative(above, folder)) && isProject(above));
    }

    /** From the nearest up to the project's top. */
    List<Path> foldersAbove(Path path) {
        return Stream.iterate(FileNames.folder(path), folder -> folder.startsWith(top), FileNames::folder)
                .toList();
    }

    private boolean holdsOnlyImages(Path folder) {
        return inputs.walk(folder).stream().allMatch(file -> Images.hasImageExtension(FileNames.name(file)));
    }

    /** Whether it is the top of a game or of a module. */
    boolean isProject(Path folder) {
        return projectFolders.computeIfAbsent(
                folder,
                key -> Files.exists(key.resolve(".laya"))
                        || inputs.list(key).stream().anyMatch(file -> PROJECT_FILES.matches(lowerName(file))));
    }

    private boolean isGitIgnored(Path folder) {
        for (Path above : foldersAbove(folder)) {
            List<String> lines = ignored.computeIfAbsent(above, this::ignoredIn);
            String path = FileNames.relative(above, folder);
            if (lines.contains(path) || lines.contains("/" + path) || lines.contains(FileNames.name(folder))) {
                return !lines.contains("!" + path) && !lines.contains("!/" + path);
            }
        }
        return false;
    }

    /** The lines of a folder's {@code .gitignore}, without closing slashes. Only those without wildcards will match. */
    private List<String> ignoredIn(Path folder) {
        return textOf(folder.resolve(".gitignore"))
                .lines()
                .map(line -> line.strip().replaceFirst("/$", ""))
                .toList();
    }

    /** Empty if the file cannot be read as text. */
    static String textOf(Path file) {
        return new Diagnostics()
                .attempt(() -> TextEncoding.decode(new Inputs().read(file)))
                .orElse("");
    }

    static String lowerName(Path path) {
        return FileNames.name(path).toLowerCase(Locale.ROOT);
    }
}
