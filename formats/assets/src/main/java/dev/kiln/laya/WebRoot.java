package dev.kiln.laya;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlases;
import dev.kiln.atlas.JsonAtlas;
import dev.kiln.atlas.LayaNames;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Suggestions;
import dev.kiln.files.Inputs;
import dev.kiln.files.NameVariants;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Finds images by URL below the folder that a Laya game is served from. A timeline does not say which atlas holds an
 * image, so those where the IDE would put it are tried first, and all the others only for an image not found by then.
 */
@Internal
public final class WebRoot {
    private static final Set<String> ATLAS_EXTENSIONS = Set.of("atlas", "als", "json");
    private static final Pattern NO_FOLDER = Pattern.compile("node_modules|.*\\.[A-Za-z]\\w{1,4}");
    private static final int HEAD_BYTES = 1024;
    /** How far above a timeline every atlas is looked at, if nothing else shows where its root is. */
    private static final int LEVELS_SEARCHED = 3;
    /** Bounds that search in a folder that may be no project at all. */
    private static final int MOST_FOLDERS_GUESSED = 200;

    private static final int MOST_FOLDERS = 20_000;

    private final Path root;
    private final LayaContext context;
    private final Set<Path> indexed = new HashSet<>();
    /** Its URLs, like those of {@link #opened}, are in the composed Unicode form. */
    private final Map<String, Path> atlasByUrl = new HashMap<>();

    private final Map<Path, Map<String, AtlasImage>> opened = new HashMap<>();
    private final Map<Path, Source> sources = new HashMap<>();
    private int foldersSearched;

    public WebRoot(Path root, LayaContext context) {
        this.root = root;
        this.context = context;
    }

    public Path folder() {
        return root;
    }

    /** The nearest folder at or above a timeline's that has the most of its images. */
    public static WebRoot guess(LayaContext context, Set<String> urls) {
        List<WebRoot> candidates = candidates(context);
        WebRoot best = candidates.get(0);
        long most = 0;
        for (WebRoot candidate : candidates) {
            long found = most == urls.size()
                    ? 0
                    : urls.stream().filter(candidate::hasInUsualPlace).count();
            if (found > most) {
                best = candidate;
                most = found;
            }
        }
        if (most > 0 || urls.isEmpty()) {
            return best;
        }
        for (WebRoot candidate : candidates.subList(0, Math.min(LEVELS_SEARCHED, candidates.size()))) {
            candidate.indexAll(MOST_FOLDERS_GUESSED);
            if (urls.stream().anyMatch(candidate::isInAnAtlas)) {
                return candidate;
            }
        }
        // It is only a guess, so it is searched no further.
        best.foldersSearched = MOST_FOLDERS;
        return best;
    }

    /** Paths stay relative where the timeline's is, as long as they can. */
    private static List<WebRoot> candidates(LayaContext context) {
        List<WebRoot> candidates = new ArrayList<>();
        Path folder = context.folder().normalize();
        for (int level = FileNames.absolute(folder).getNameCount(); level >= 0; level--) {
            Path above = folder.resolve("..").normalize();
            // The IDE keeps timelines in laya/pages and their images in laya/assets.
            if (FileNames.name(FileNames.absolute(folder)).equals("pages")) {
                candidates.add(new WebRoot(above.resolve("assets"), context));
            }
            candidates.add(new WebRoot(folder, context));
            folder = above;
        }
        return candidates;
    }

    /** Warns if there is no such image, as the engine does. Throws {@link AssetException} for a damaged one. */
    public Optional<AtlasImage> find(String url, Location where) {
        if (!hasInUsualPlace(url)) {
            indexAll(MOST_FOLDERS);
        }
        Path atlas = atlasByUrl.get(NameVariants.composed(url));
        Optional<AtlasImage> sprite = atlas != null
                ? Optional.ofNullable(framesOf(atlas).get(NameVariants.composed(url)))
                : fileAt(url).map(file -> AtlasImage.loose(url, file, context));
        if (sprite.isEmpty()) {
            String shown = root.toString().isEmpty() ? "." : root.toString();
            context.diagnostics()
                    .add(
                            Rule.IMAGE_MISSING,
                            where,
                            "the image \"" + url + "\" is not drawn: it is neither a file nor in an atlas below "
                                    + shown,
                            Suggestions.didYouMean(url, namesNear(url), "Add it, or give the web root with --root."));
        }
        return sprite;
    }

    private Set<String> namesNear(String url) {
        Set<String> names = new TreeSet<>(atlasByUrl.keySet());
        String prefix = url.substring(0, url.lastIndexOf('/') + 1);
        pathOf(prefix)
                .ifPresent(folder -> context.inputs()
                        .listIfReadable(folder)
                        .forEach(file -> names.add(prefix + FileNames.name(file))));
        return names;
    }

    private boolean hasInUsualPlace(String url) {
        for (int end = url.lastIndexOf('/'); end > 0 && !isInAnAtlas(url); end = url.lastIndexOf('/', end - 1)) {
            for (String ending : List.of(".atlas", ".json")) {
                for (String home : List.of("res/atlas/", "")) {
                    fileAt(home + url.substring(0, end) + ending).ifPresent(this::index);
                }
            }
        }
        return isInAnAtlas(url) || fileAt(url).isPresent();
    }

    private boolean isInAnAtlas(String url) {
        return atlasByUrl.containsKey(NameVariants.composed(url));
    }

    /** A loose file. */
    public Optional<Path> fileAt(String url) {
        return pathOf(url).map(context.inputs()::locate).filter(context.inputs()::isFile);
    }

    /** A URL that starts with a slash starts at the root as well. */
    private Optional<Path> pathOf(String url) {
        String relative = url.replaceFirst("^[/\\\\]+", "");
        return new Diagnostics().attempt(() -> FileNames.resolve(root, relative, Location.of(root)));
    }

    private void indexAll(int mostFolders) {
        if (foldersSearched >= mostFolders) {
            return;
        }
        foldersSearched = mostFolders;
        filesBelow(root, ATLAS_EXTENSIONS, mostFolders, context.inputs()).forEach(this::index);
    }

    /** The files with these extensions. The search is breadth first, so that a bounded one sees what is near. */
    public static List<Path> filesBelow(Path top, Set<String> extensions, int mostFolders, Inputs inputs) {
        List<Path> files = new ArrayList<>();
        Deque<Path> waiting = new ArrayDeque<>(List.of(top));
        for (int count = 0; count < mostFolders && !waiting.isEmpty(); count++) {
            for (Path entry : inputs.listIfReadable(waiting.remove())) {
                if (extensions.contains(FileNames.extension(entry))) {
                    files.add(entry);
                } else if (!NO_FOLDER.matcher(FileNames.name(entry)).matches() && inputs.isFolder(entry)) {
                    waiting.add(entry);
                }
            }
        }
        return files;
    }

    /** Notes the URLs of an atlas. Files that are none, or are damaged, are passed over: they may be anyone's. */
    private void index(Path file) {
        if (!indexed.add(file)) {
            return;
        }
        new Diagnostics().succeeds(() -> {
            Source head = context.inputs().readHead(file, HEAD_BYTES);
            if (Json.startsObject(head)) {
                Json json = Json.of(context.inputs().read(file));
                if (json.get("frames").isObject() && JsonAtlas.recognizes(json)) {
                    String prefix = LayaNames.prefixOf(json, urlOf(file));
                    json.get("frames")
                            .members()
                            .forEach(
                                    frame -> atlasByUrl.putIfAbsent(NameVariants.composed(prefix + frame.key()), file));
                }
            }
        });
    }

    private String urlOf(Path atlas) {
        return LayaNames.urlOf(context.inputs().beforeRelease(atlas), root);
    }

    /** By their URLs, in playing order. Throws {@link AssetException}. */
    public Map<String, AtlasImage> framesOf(Path atlas) {
        return opened.computeIfAbsent(atlas, this::open);
    }

    /** Throws {@link AssetException}. */
    public Json jsonOf(Path atlas) {
        return Json.of(sources.computeIfAbsent(atlas, context.inputs()::read));
    }

    private Map<String, AtlasImage> open(Path atlas) {
        Source source = sources.computeIfAbsent(atlas, context.inputs()::read);
        Textures textures = LayaNames.apply(
                Atlases.open(source, context.inputs(), context.alpha(), context.diagnostics()),
                Json.of(source),
                urlOf(atlas));
        Map<String, AtlasImage> sprites = new LinkedHashMap<>();
        textures.atlas()
                .regions()
                .forEach(region -> sprites.put(NameVariants.composed(region.name()), new AtlasImage(textures, region)));
        return sprites;
    }
}
