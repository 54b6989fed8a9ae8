package dev.kiln.laya.label;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import dev.kiln.laya.WebRoot;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The fonts of this machine that have Chinese, Japanese and Korean letters, found by their well-known file names. */
final class SystemFonts {
    private static final Pattern WIDE_RANGING = Pattern.compile(
            "(?i)NotoSans(CJK|SC)(sc)?(-Regular|-VF)?|SourceHanSans(SC|CN)?-Regular" + "|wqy-.*|DroidSansFallback.*|"
                    + "Hiragino Sans GB|STHeiti Light|Arial Unicode|msyh|simhei|malgun|DejaVuSans");

    private static final int MOST_FOLDERS = 500;

    /** Listed when the class is first used. They are no input of a project, so they are not noted as one. */
    private static final List<Path> FILES = Stream.of(
                    "/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "C:/Windows/Fonts")
            .map(Path::of)
            .filter(Path::isAbsolute)
            .flatMap(folder ->
                    WebRoot.filesBelow(folder, Set.of("ttf", "otf", "ttc"), MOST_FOLDERS, new Inputs()).stream())
            .filter(file -> WIDE_RANGING.matcher(FileNames.baseName(file)).matches())
            .toList();

    private static final Map<Path, Optional<LabelFont>> LOADED = new ConcurrentHashMap<>();

    private SystemFonts() {}

    /** Adds fonts to a list until it has enough. One that cannot be read is passed over. */
    static void addUntil(List<LabelFont> fonts, Predicate<List<LabelFont>> enough) {
        for (Path file : FILES) {
            if (!enough.test(fonts)) {
                LOADED.computeIfAbsent(
                                file,
                                unused -> new Diagnostics().attempt(() -> new OutlineFont(new Inputs().read(file))))
                        .ifPresent(fonts::add);
            }
        }
    }
}
