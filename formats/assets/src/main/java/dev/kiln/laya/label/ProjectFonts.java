package dev.kiln.laya.label;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Severity;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.WebRoot;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Chooses the fonts of labels: the one that a label names, then the one that comes with Kiln, which has Arial's widths,
 * then the project's others. The machine's come last, and only for a preview, so that no game's file depends on them.
 */
@Internal
public final class ProjectFonts {
    private static final Set<String> EXTENSIONS = Set.of("ttf", "otf", "ttc", "woff", "woff2", "fnt");
    private static final int MOST_FOLDERS = 2000;
    private static final Map<String, OutlineFont> BUNDLED = new ConcurrentHashMap<>();

    /** The fonts for a label, the preferred first, and whether the one that it names has all of its characters. */
    record Choice(List<LabelFont> fonts, boolean own) {}

    /** A font file as read once for a run, or its fault. */
    private record Loaded(Optional<LabelFont> font, List<Diagnostic> faults, Inputs used) {}

    /** The font files below a folder, as listed once for a run. */
    private record Listing(List<Path> files, Inputs used) {}

    private final LayaContext context;
    private final Path root;
    private final Function<String, Optional<Path>> fileAt;

    /** {@code fileAt} finds a file by its URL. */
    public ProjectFonts(LayaContext context, Path root, Function<String, Optional<Path>> fileAt) {
        this.context = context;
        this.root = root;
        this.fileAt = fileAt;
    }

    /** Whether a label's font is a file's URL, and not a family's name. */
    public static boolean isUrl(String font) {
        return font.startsWith("res://")
                || EXTENSIONS.contains(font.substring(font.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT));
    }

    /** Empty if some character is in no font. */
    Optional<Choice> choose(String name, boolean bold, String text) {
        List<LabelFont> fonts = new ArrayList<>();
        named(name).ifPresent(fonts::add);
        if (!fonts.isEmpty() && covers(fonts, text + " ")) {
            return Optional.of(new Choice(fonts, true));
        }
        boolean own = !fonts.isEmpty() && covers(fonts, text.replaceAll("\\s", ""));
        fonts.add(BUNDLED.computeIfAbsent(bold ? "Bold" : "Regular", ProjectFonts::bundled));
        for (Path file : covers(fonts, text) ? List.<Path>of() : files()) {
            if (!isBitmap(file) && !covers(fonts, text)) {
                load(file).font.ifPresent(fonts::add);
            }
        }
        if (context.preview() && !covers(fonts, text)) {
            SystemFonts.addUntil(fonts, some -> covers(some, text));
        }
        return covers(fonts, text) ? Optional.of(new Choice(fonts, own)) : Optional.empty();
    }

    private static boolean covers(List<LabelFont> fonts, String text) {
        return text.codePoints()
                .filter(TextBlock::isDrawn)
                .allMatch(character -> fonts.stream().anyMatch(font -> font.has(character)));
    }

    /** A game registers a font under a name, which is as a rule that of the file or of its family. */
    private Optional<LabelFont> named(String name) {
        Optional<Path> file = isUrl(name)
                ? fileAt.apply(name)
                : files().stream()
                        .filter(it -> isSameName(FileNames.baseName(it), name))
                        .findFirst()
                        .or(() -> files().stream()
                                .filter(it -> isOfFamily(it, name))
                                .findFirst());
        return file.map(this::load).flatMap(loaded -> {
            loaded.faults.forEach(fault -> context.diagnostics().add(fault.withSeverity(Severity.WARNING)));
            return loaded.font;
        });
    }

    private boolean isOfFamily(Path file, String name) {
        return !isBitmap(file)
                && load(file).font.orElse(null) instanceof OutlineFont font
                && isSameName(font.family, name);
    }

    private static boolean isSameName(String one, String other) {
        return one.replaceAll("[-_ '\"]", "").equalsIgnoreCase(other.replaceAll("[-_ '\"]", ""));
    }

    private static boolean isBitmap(Path file) {
        return FileNames.extension(file).equals("fnt");
    }

    private Loaded load(Path file) {
        Loaded loaded = context.inputs().onceForRun(Loaded.class, file, inputs -> {
            Diagnostics faults = new Diagnostics();
            Optional<LabelFont> font = faults.attempt(() ->
                    isBitmap(file) ? new BitmapFont(inputs.read(file), inputs) : new OutlineFont(inputs.read(file)));
            return new Loaded(font, faults.list(), inputs);
        });
        context.inputs().dependOn(loaded.used);
        return loaded;
    }

    private List<Path> files() {
        Listing listing = context.inputs().onceForRun(Listing.class, root, this::list);
        context.inputs().dependOn(listing.used);
        return listing.files;
    }

    private Listing list(Inputs inputs) {
        return new Listing(WebRoot.filesBelow(root, EXTENSIONS, MOST_FOLDERS, inputs), inputs);
    }

    private static OutlineFont bundled(String weight) {
        String name = "LiberationSans-" + weight + ".ttf";
        try (InputStream in = Objects.requireNonNull(ProjectFonts.class.getResourceAsStream("/liberation/" + name))) {
            return new OutlineFont(new Source(Path.of(name), in.readAllBytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
