package dev.kiln.asset;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.files.Inputs;
import dev.kiln.files.NameVariants;
import dev.kiln.io.FileNames;
import dev.kiln.text.TextEncoding;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file in an animation format that Kiln does not read, and the atlases and images that are only its parts. */
@Internal
public final class UnreadAnimation {
    /** The end of a quoted path to an image or a sheet. Its group is the file's name without the extension. */
    private static final Pattern MENTION =
            Pattern.compile("[\"/\\\\]([^\"/\\\\\\n]{1,255})\\.(?i:png|jpe?g|webp|plist)\"");

    private final Path file;
    private final UnreadFormat format;
    private final Set<String> mentioned = new HashSet<>();

    private UnreadAnimation(FileProbe probe, UnreadFormat format) {
        this.file = probe.path();
        this.format = format;
        Matcher mention = MENTION.matcher(TextEncoding.decodeHead(probe.source()));
        while (mention.find()) {
            mentioned.add(NameVariants.composed(mention.group(1)));
        }
    }

    /** Told by the name alone. */
    public static boolean mayBe(Path file) {
        return UnreadFormat.EXTENSIONS.contains(FileNames.extension(file));
    }

    /** Empty if the file is anything else, or cannot be read. */
    public static Optional<UnreadAnimation> at(Path file, Inputs inputs) {
        FileProbe probe = new FileProbe(file, inputs);
        return new Diagnostics()
                .attempt(() -> UnreadFormat.of(probe).map(format -> new UnreadAnimation(probe, format)))
                .flatMap(found -> found);
    }

    /** For a file in this one's folder or below it. Two formats name no parts, and have a convention instead. */
    public boolean uses(Path other) {
        String path = FileNames.relative(FileNames.folder(file), other);
        return switch (format) {
            case DRAGONBONES -> {
                String stem = Pattern.quote(FileNames.baseName(file).replaceFirst("[-_](ske|skeleton)$", ""));
                yield !other.equals(file)
                        && path.matches("(" + stem + "([-_]?(tex|texture|atlas)(_?\\d+)?)?|texture)\\.\\w+|(" + stem
                                + "_)?texture/.*");
            }
            case ANIMATE -> path.matches("spritemap\\d*\\.\\w+");
            default -> !mayBe(other) && mentioned.contains(NameVariants.composed(FileNames.baseName(other)));
        };
    }

    /** Warns of a file that a search found. One warning, at the first, covers all files of its format in a folder. */
    static void warnOnce(FileProbe probe, Diagnostics diagnostics) {
        UnreadFormat format = UnreadFormat.of(probe).orElse(null);
        if (format == null) {
            return;
        }
        String name = FileNames.name(probe.path());
        List<Path> others = probe.inputs().list(FileNames.folder(probe.path())).stream()
                .filter(UnreadAnimation::mayBe)
                .toList();
        for (int index = others.size() - 1; index >= 0; index--) {
            Path other = others.get(index);
            if (FileNames.name(other).compareTo(name) < 0 && isIn(format, other, probe.inputs())) {
                return;
            }
        }
        List<String> later = others.stream()
                .filter(other -> FileNames.name(other).compareTo(name) > 0 && isIn(format, other, probe.inputs()))
                .map(FileNames::name)
                .toList();
        String also = later.isEmpty() ? "" : (later.size() == 1 ? ", as is " : ", as are ") + Words.list(later);
        diagnostics.warn(
                Rule.FORMAT_UNSUPPORTED,
                Location.of(probe.path()),
                "this is " + format.title + also + ", which Kiln does not read",
                format.remedy);
    }

    private static boolean isIn(UnreadFormat format, Path file, Inputs inputs) {
        return new Diagnostics()
                .attempt(() -> UnreadFormat.of(new FileProbe(file, inputs)).orElse(null) == format)
                .orElse(false);
    }
}
