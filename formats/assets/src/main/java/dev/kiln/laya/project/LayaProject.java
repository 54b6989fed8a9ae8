package dev.kiln.laya.project;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.files.PublishedFiles;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.json.Json;
import dev.kiln.laya.AtlasImage;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.WebRoot;
import dev.kiln.laya.label.Labels;
import dev.kiln.laya.label.ProjectFonts;
import dev.kiln.laya.node.LooseValues;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code assets} folder of a project, or the web root of a published build, in which references are looked up. */
@Internal
public final class LayaProject {
    /** What stands before a UUID in a URL. */
    public static final String BY_UUID = "res://";

    /** The start of the URLs of the engine's own plain textures and materials, which are in no project. */
    private static final String BUILT_IN = BY_UUID + "00000000-0000-0000-0001-";

    private final LayaContext context;
    private final Path root;
    private final WebRoot web;
    private @Nullable Map<String, ImageSettings> publishedSettings;

    /**
     * An image that a reference leads to.
     *
     * @param path from the root, whichever way it was named
     */
    public record Found(String path, AtlasImage image, ImageSettings settings) {}

    private LayaProject(LayaContext context, Path root) {
        this.context = context;
        this.root = root;
        this.web = new WebRoot(root, context);
    }

    /**
     * That of the file being read. Throws {@link AssetException}.
     *
     * @param given its root; null to look at and above the file, and take the file's folder if there is none
     */
    public static LayaProject of(LayaContext context, @Nullable Path given) {
        if (given != null && !context.inputs().isFolder(given)) {
            throw new AssetException(Rule.FILE_UNREADABLE, Location.of(given), "the web root is no folder", "");
        }
        Path folder = context.folder().normalize();
        return new LayaProject(
                context,
                given != null ? given : rootAbove(folder, context.inputs()).orElse(folder));
    }

    /** Of several folders named {@code assets}, the one beside the project's file counts, or else the nearest. */
    public static Optional<Path> rootAbove(Path start, Inputs inputs) {
        List<Path> named = new ArrayList<>();
        Path folder = start.normalize();
        for (int level = FileNames.absolute(start).getNameCount(); level > 0; level--) {
            if (PublishedFiles.configIn(folder, inputs).isPresent()) {
                return Optional.of(folder);
            }
            if (FileNames.name(FileNames.absolute(folder)).equalsIgnoreCase("assets")) {
                named.add(folder);
            }
            folder = folder.resolve("..").normalize();
        }
        return named.stream()
                .filter(assets -> named.size() == 1 || isBesideProjectFile(assets, inputs))
                .findFirst()
                .or(() -> named.stream().findFirst());
    }

    private static boolean isBesideProjectFile(Path assets, Inputs inputs) {
        return inputs.listIfReadable(assets.resolve("..").normalize()).stream()
                .anyMatch(file -> FileNames.extension(file).equals("laya"));
    }

    public static boolean isNamedAsPrefab(Path file) {
        return Set.of("lh", "ls").contains(FileNames.extension(file));
    }

    public static boolean hasMeta(Path file, Inputs inputs) {
        return inputs.isFile(UuidIndex.metaOf(file));
    }

    /** All its prefabs and scenes. */
    public List<Path> prefabs() {
        UuidIndex index = UuidIndex.of(root, context.inputs());
        index.dependOnAll(context.inputs());
        return index.prefabs;
    }

    /** A {@code _$uuid} or {@code _$prefab} as a URL. In a published build it is a path from the file that holds it. */
    public String urlOf(Json reference) {
        String written = reference.asString();
        if (written.isEmpty() || written.startsWith(BY_UUID)) {
            return written;
        }
        Location where = reference.location();
        return written.split("@", -1)[0].contains(".")
                ? FileNames.relative(root, FileNames.resolve(FileNames.folder(where.file()), written, where))
                : BY_UUID + written;
    }

    /** The file at a URL. After a UUID, an {@code @} names a part of the file. */
    public Optional<Path> fileAt(String url, Location where) {
        if (!url.startsWith(BY_UUID)) {
            return web.fileAt(url);
        }
        String uuid = url.substring(BY_UUID.length()).split("@", -1)[0];
        List<Path> files = UuidIndex.of(root, context.inputs()).find(uuid, context.inputs());
        if (files.size() > 1) {
            context.diagnostics()
                    .warn(
                            Rule.ID_DUPLICATE,
                            where,
                            "the UUID " + uuid + " is that of " + files.get(0) + ", which Kiln takes, and of "
                                    + files.get(1),
                            "Delete the copy's .meta file, so that the IDE gives it a new one.");
        }
        return files.stream().findFirst();
    }

    /** The file that a {@code _$uuid} or {@code _$prefab} names. Warns if there is none, as the engine does. */
    public Optional<Path> follow(Json reference, String what) {
        return follow(urlOf(reference), reference.location(), what);
    }

    Optional<Path> follow(String url, Location where, String what) {
        Optional<Path> file = fileAt(url, where);
        if (file.isEmpty() && !url.startsWith(BUILT_IN)) {
            context.diagnostics()
                    .warn(
                            Rule.REFERENCE_MISSING,
                            where,
                            "the " + what + " \"" + url + "\" is missing: " + whyLost(url),
                            remedy());
        }
        return file;
    }

    private String whyLost(String url) {
        return (url.startsWith(BY_UUID) ? "no file has that UUID below " : "there is no such file below ")
                + (root.toString().isEmpty() ? "." : root);
    }

    private static String remedy() {
        return "Restore the file with its .meta, choose it again in the IDE, or give the assets folder with --root.";
    }

    /**
     * Of an atlas, its first frame. Warns if there is no such image. Throws {@link AssetException} for a damaged one.
     */
    public Optional<Found> image(String url, Location where) {
        if (url.startsWith(BUILT_IN)) {
            context.diagnostics()
                    .add(Rule.FEATURE_DROPPED, where, "not drawn: a texture that is built into the engine", "");
            return Optional.empty();
        }
        Optional<Path> file = fileAt(url, where);
        if (url.startsWith(BY_UUID) && file.isEmpty()) {
            context.diagnostics()
                    .add(
                            Rule.IMAGE_MISSING,
                            where,
                            "the image \"" + url + "\" is not drawn: " + whyLost(url),
                            remedy());
            return Optional.empty();
        }
        if (file.filter(it -> FileNames.extension(it).equals("atlas")).isPresent()) {
            return frameOf(file.get(), url, where);
        }
        if (url.startsWith(BY_UUID)) {
            return file.flatMap(it -> loose(it, where));
        }
        return web.find(url, where).map(image -> {
            Path source = image.textures().places().file();
            boolean packed = !source.equals(image.image().file());
            return new Found(url, image, packed ? settingsInAtlas(source, url) : settingsOf(source, url));
        });
    }

    private Optional<Found> loose(Path file, Location where) {
        String path = FileNames.relative(root, file);
        if (!Images.hasImageExtension(FileNames.name(file))) {
            context.diagnostics()
                    .add(Rule.FEATURE_DROPPED, where, "not drawn: " + path + ", which is no image that Kiln reads", "");
            return Optional.empty();
        }
        return Optional.of(new Found(path, AtlasImage.loose(path, file, context), settingsOf(file, path)));
    }

    private Optional<Found> frameOf(Path atlas, String url, Location where) {
        String name = url.contains("@") ? url.substring(url.indexOf('@') + 1) : "";
        Optional<Found> frame = web.framesOf(atlas).entrySet().stream()
                .filter(it -> name.isEmpty() || ("/" + it.getKey()).endsWith("/" + name))
                .findFirst()
                .map(it -> new Found(it.getKey(), it.getValue(), settingsInAtlas(atlas, it.getKey())));
        if (frame.isEmpty()) {
            context.diagnostics()
                    .add(
                            Rule.IMAGE_MISSING,
                            where,
                            "the image \"" + url + "\" is not drawn: " + atlas + " lacks it",
                            "");
        }
        return frame;
    }

    private ImageSettings settingsInAtlas(Path atlas, String url) {
        Json json = web.jsonOf(atlas);
        Json frames = json.isObject() ? json.get("frames") : json;
        for (int start = 0; frames.isObject() && start < url.length(); start++) {
            if (frames.has(url.substring(start))) {
                return ImageSettings.read(frames.get(url.substring(start)));
            }
        }
        return ImageSettings.NONE;
    }

    private ImageSettings settingsOf(Path image, String url) {
        if (hasMeta(image, context.inputs())) {
            return ImageSettings.read(
                    Json.of(context.inputs().read(UuidIndex.metaOf(image))).get("importer"));
        }
        if (publishedSettings == null) {
            publishedSettings = readConfig();
        }
        return publishedSettings.getOrDefault(url, ImageSettings.NONE);
    }

    /** Each entry applies to files by their places in the list, where "m, -n" means m to m + n. */
    private Map<String, ImageSettings> readConfig() {
        Map<String, ImageSettings> settings = new HashMap<>();
        Path file = PublishedFiles.configIn(root, context.inputs()).orElse(null);
        if (file == null) {
            return settings;
        }
        Json config = Json.of(context.inputs().read(file));
        List<String> files = PublishedFiles.listedIn(config);
        for (Json entry : config.get("config").elements()) {
            if (entry.get("t").asInt(-1) == 0 && entry.has("i")) {
                ImageSettings own = ImageSettings.read(entry);
                int first = 0;
                for (int index : entry.get("i").isArray()
                        ? entry.get("i").asInts()
                        : new int[] {entry.get("i").asInt()}) {
                    first = index >= 0 ? index : first;
                    long last = index >= 0 ? index : first - (long) index;
                    for (int at = first; at <= last && at < files.size(); at++) {
                        settings.put(files.get(at), own);
                    }
                }
            }
        }
        return settings;
    }

    public ProjectFonts fonts() {
        return new ProjectFonts(
                context, root, url -> fileAt(url, Location.of(context.places().file())));
    }

    /** From the project's settings, where it has them. */
    public Labels.Defaults labelDefaults() {
        Path file = root.resolve("../settings/PlayerSettings.json").normalize();
        Labels.Defaults plain = new Labels.Defaults("Arial", 12, 1);
        if (!context.inputs().isFile(file)) {
            return plain;
        }
        return new Diagnostics()
                .attempt(() -> {
                    Json settings = Json.of(context.inputs().read(file)).get("2D");
                    return new Labels.Defaults(
                            Objects.requireNonNullElse(LooseValues.text(settings.get("defaultFont")), plain.font()),
                            Math.max(1, settings.get("defaultFontSize").asInt(plain.size())),
                            plain.lineGap());
                })
                .orElse(plain);
    }

    /** Reports a {@code .meta} file that is damaged or repeats an earlier one's UUID, if the project is Laya's. */
    public void checkMeta(Path meta) {
        if (prefabs().isEmpty()) {
            return;
        }
        Json uuid = UuidIndex.uuidIn(context.inputs().read(meta));
        List<Path> files = UuidIndex.of(root, context.inputs()).find(uuid.asString(), context.inputs());
        String name = FileNames.name(meta);
        Path file = meta.resolveSibling(name.substring(0, name.length() - UuidIndex.META.length()));
        if (files.size() > 1
                && context.inputs().isFile(file)
                && !FileNames.absolute(files.get(0)).equals(FileNames.absolute(file))) {
            context.diagnostics()
                    .add(
                            Rule.ID_DUPLICATE,
                            uuid.location(),
                            "the UUID " + uuid.asString() + " is also that of " + files.get(0),
                            "Delete the copy's .meta file, so that the IDE gives it a new one.");
        }
    }
}
