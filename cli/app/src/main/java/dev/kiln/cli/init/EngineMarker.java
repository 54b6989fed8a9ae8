package dev.kiln.cli.init;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.files.Glob;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The file that identifies a project's engine. */
record EngineMarker(Engine engine, Path file) {
    /** How far above the art a project's own files are looked for. */
    private static final int MOST_LEVELS_UP = 4;

    private static final List<String> HIDDEN_FILES = List.of(".laya", ".cocos-project.json");

    /** The most reliable first. Phaser 2 comes with PixiJS, and a Spine runtime with any of the others. */
    private static final List<Sign> SIGNS = List.of(
            new Sign(Engine.GODOT, "project.godot", ""),
            new Sign(Engine.FLAX, "*.flaxproj", ""),
            new Sign(Engine.LAYA, "{*.laya,laya.core.js,laya.core.min.js,LayaAir.d.ts}", ""),
            new Sign(Engine.LAYA, "*.{lh,ls}", "\"_\\$ver\""),
            new Sign(Engine.COCOS, ".cocos-project.json", ""),
            new Sign(Engine.COCOS, "project.json", "cocos-creator|cocos2d"),
            new Sign(Engine.COCOS, "package.json", "\"(creator\"\\s*:\\s*\\{|cocos[^\"]*\"\\s*:)"),
            new Sign(
                    Engine.LIBGDX,
                    "{*.gradle,*.gradle.kts,gradle.properties,pom.xml}",
                    "com\\.badlogicgames|gdxVersion"),
            new Sign(Engine.PHASER, "package.json", "\"phaser(-ce)?\"\\s*:"),
            new Sign(Engine.PIXI, "package.json", "\"(pixi\\.js[^\"]*|@pixi/[^\"]*)\"\\s*:"),
            new Sign(Engine.LAYA, "package.json", "\"@?layaair[^\"]*\"\\s*:"),
            new Sign(Engine.PHASER, "index.html", script("phaser")),
            new Sign(Engine.PIXI, "index.html", script("pixi")),
            new Sign(Engine.LAYA, "index.html", script("laya\\.")),
            new Sign(Engine.COCOS, "index.html", script("(cocos2d|CCBoot)")),
            new Sign(Engine.SPINE, "package.json", "\"@esotericsoftware/spine-"),
            new Sign(Engine.SPINE, "*.spine", ""));

    private record Sign(Engine engine, Glob name, Pattern content) {
        Sign(Engine engine, String name, String content) {
            this(engine, new Glob(name), Pattern.compile(content));
        }

        boolean fits(Path file) {
            return name.matches(FileNames.name(file))
                    && (content.pattern().isEmpty()
                            || content.matcher(SourceTree.textOf(file)).find());
        }
    }

    private static String script(String library) {
        return "(?i)src\\s*=\\s*[\"'][^\"']{0,200}" + library;
    }

    /** Looks in the folder, then above it within its repository, then among the files below it. */
    static Optional<EngineMarker> find(Path top, List<Path> below) {

        List<List<Path>> places = new ArrayList<>();
        for (Path folder = top; folder != null && places.size() <= MOST_LEVELS_UP; folder = folder.getParent()) {
            places.add(entriesOf(folder));
            if (Files.exists(folder.resolve(".git"))) {
                break;
            }
        }
        List<Path> deeper = new ArrayList<>(below);
        below.stream()
                .map(FileNames::folder)
                .distinct()
                .flatMap(EngineMarker::hiddenIn)
                .forEach(deeper::add);
        hiddenIn(top.resolve("laya")).forEach(deeper::add);
        deeper.sort(Comparator.comparingInt(Path::getNameCount));
        places.add(deeper);
        return places.stream()
                .flatMap(files -> among(files).stream())
                .min(Comparator.comparing(marker -> marker.engine == Engine.SPINE));
    }

    private static List<Path> entriesOf(Path folder) {
        List<Path> shown =
                new Diagnostics().attempt(() -> new Inputs().list(folder)).orElse(List.of());
        return Stream.concat(shown.stream(), hiddenIn(folder)).toList();
    }

    private static Stream<Path> hiddenIn(Path folder) {
        return HIDDEN_FILES.stream().map(folder::resolve).filter(Files::exists);
    }

    private static Optional<EngineMarker> among(List<Path> files) {
        return SIGNS.stream()
                .flatMap(sign ->
                        files.stream().filter(file -> sign.fits(file)).map(file -> new EngineMarker(sign.engine, file)))
                .findFirst();
    }
}
