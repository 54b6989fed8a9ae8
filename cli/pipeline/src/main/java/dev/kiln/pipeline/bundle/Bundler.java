package dev.kiln.pipeline.bundle;

import dev.kiln.Internal;
import dev.kiln.asset.AssetKind;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Sha256;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
import java.io.File;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** Copies files under content-hashed names, changes the names in them to match, and writes a manifest. */
@Internal
public final class Bundler {
    private static final String MANIFEST = "manifest.json";
    private static final int HASH_BYTES = 5;

    /** Kinds whose engines find other files by names that cannot be changed in them. */
    private static final Set<String> NEED_PLAIN_NAMES =
            Set.of("sk", "ani", "lh", "ls", "scene", "prefab", "tres", "flax", "html", "tmx", "tsx", "tmj", "gltf");

    /** The same for those that are plain JSON by their names. */
    private static final Set<AssetKind> JSON_NEEDING_PLAIN_NAMES =
            Set.of(AssetKind.SPX_SPRITE, AssetKind.SPX_PROJECT, AssetKind.LAYA_SCENE, AssetKind.LAYA_ANI);

    private final Job job;
    private final Path output;
    private final boolean hashes;

    /** Files by their plain paths in the output. The other maps are by absolute path. */
    private final SortedMap<String, Path> files = new TreeMap<>();

    private final Map<String, Path> byFoldedPath = new HashMap<>();
    private final Map<Path, String> plainPaths = new HashMap<>();
    /** The files that name others. The rest are staged as soon as they are read. */
    private final Map<Path, BundledFile> referrers = new HashMap<>();

    private final Map<Path, String> tags = new HashMap<>();
    private final Set<Path> folders = new TreeSet<>();

    /** {@code hashes} false keeps the names. */
    public Bundler(Job job, Path output, boolean hashes) {
        this.job = job;
        this.output = output;
        this.hashes = hashes;
    }

    /** Takes the files at or below the paths, and those that they name. Call it once. */
    public void run(List<Path> paths) {
        byFoldedPath.put(MANIFEST, output.resolve(MANIFEST));
        paths.forEach(this::addAll);
        if (files.isEmpty() && !job.hasFailed()) {
            throw new AssetException(Rule.NO_INPUTS, Location.of(paths.get(0)), "there are no files to bundle", "");
        }
        if (job.hasFailed()) {
            return;
        }
        writeReferrers();
        PixiManifest manifest = manifest();
        job.outputs().write(output.resolve(MANIFEST), manifest.text());
        addFoldersAt(output);
        folders.forEach(folder -> job.outputs().earlierFiles(folder).forEach(job.outputs()::delete));
        job.noteOnSuccess(output.resolve(MANIFEST) + ": " + Decimals.count(manifest.assetCount(), "asset") + " in "
                + Decimals.count(files.size(), "file"));
    }

    /** Those that get no file now may still hold old copies. */
    private void addFoldersAt(Path folder) {
        folders.add(folder);
        File[] below = folder.toAbsolutePath()
                .toFile()
                .listFiles(it ->
                        !it.getName().startsWith(".") && Files.isDirectory(it.toPath(), LinkOption.NOFOLLOW_LINKS));
        for (File inner : below == null ? new File[0] : below) {
            addFoldersAt(folder.resolve(inner.getName()));
        }
    }

    private void addAll(Path path) {
        boolean isFolder = job.inputs().isFolder(path);
        Path top = isFolder ? path : FileNames.folder(path);
        Path out = FileNames.absolute(output);
        UsageException.require(!FileNames.absolute(top).equals(out), "-o must be another folder than the inputs'");
        boolean holdsOutput = out.startsWith(FileNames.absolute(top));
        for (Path file : isFolder ? job.inputs().walk(path) : List.of(path)) {
            if (!(holdsOutput && FileNames.absolute(file).startsWith(out))) {
                job.diagnostics().succeeds(() -> add(job.inputs().read(file), top));
            }
        }
    }

    private void add(Source source, Path top) {
        Path file = FileNames.absolute(source.file());
        String plain = FileNames.relative(FileNames.absolute(top), file);
        if (plainPaths.putIfAbsent(file, plain) != null) {
            return;
        }
        requireBundlable(source, plain);
        files.put(plain, file);
        BundledFile content = new BundledFile(source);
        List<Path> named = content.namedFiles();
        if (named.isEmpty()) {
            tags.put(file, tagOf(List.of(source.bytes())));
            write(file, source.bytes());
            return;
        }
        referrers.put(file, content);
        for (Path other : named) {
            if (!plainPaths.containsKey(other)) {
                add(readNamed(other, source, top), top);
            }
            if (!output.resolve(plainOf(other))
                    .normalize()
                    .equals(FileNames.folder(output.resolve(plain))
                            .resolve(FileNames.folder(file).relativize(other))
                            .normalize())) {
                throw outside(other, source);
            }
        }
    }

    private void requireBundlable(Source source, String plain) {
        Path other = byFoldedPath.putIfAbsent(plain.toLowerCase(Locale.ROOT), source.file());
        if (other != null) {
            throw new AssetException(
                    Rule.OUTPUT_CONFLICT,
                    source.location(),
                    "it would have the same name in the bundle as " + other,
                    "Rename it, or bundle a folder that holds both so that its tree is kept.");
        }
        if (hashes && needsPlainNames(source.file())) {
            throw new AssetException(
                    Rule.FEATURE_UNSUPPORTED,
                    source.location(),
                    "this kind of file would not find the files that it needs under hashed names",
                    "Leave it out, with \"exclude\" in a step, or give --no-hash.");
        }
    }

    private boolean needsPlainNames(Path file) {
        String extension = FileNames.extension(file);
        if (!extension.equals("json")) {
            return NEED_PLAIN_NAMES.contains(extension);
        }
        Diagnostics ignored = new Diagnostics();
        return ignored.attempt(() -> new Assets(job.inputs(), OpenOptions.DEFAULT, ignored).kindOf(file))
                .flatMap(kind -> kind)
                .filter(JSON_NEEDING_PLAIN_NAMES::contains)
                .isPresent();
    }

    private Source readNamed(Path file, Source referrer, Path top) {
        if (!file.startsWith(FileNames.absolute(top))) {
            throw outside(file, referrer);
        }
        Path shown = top.resolve(FileNames.absolute(top).relativize(file));
        try {
            return job.inputs().read(shown);
        } catch (AssetException e) {
            throw new AssetException(
                    Rule.PAGE_MISSING, referrer.location(), "it names " + shown + ", which cannot be read", "");
        }
    }

    private static AssetException outside(Path file, Source referrer) {
        return new AssetException(
                Rule.PAGE_MISSING,
                referrer.location(),
                "it names " + FileNames.name(file) + ", which lies outside its folder of the bundle",
                "Bundle one folder that holds both.");
    }

    /**
     * The sheets of one PixiJS atlas name each other, so none can be hashed after the rest. Each gets the hash of all
     * the referrers that it leads to, as they are with only the other files' tags in them.
     */
    private void writeReferrers() {
        List<Path> sorted =
                files.values().stream().filter(referrers::containsKey).toList();
        Map<Path, byte[]> drafts = new HashMap<>();
        sorted.forEach(file -> drafts.put(file, referrer(file).withTags(other -> tags.getOrDefault(other, ""))));
        for (Path file : sorted) {
            tags.put(
                    file,
                    tagOf(reachedFrom(file).stream()
                            .filter(drafts::containsKey)
                            .map(drafts::get)
                            .toList()));
        }
        for (Path file : sorted) {
            boolean isFinal = referrer(file).namedFiles().stream().noneMatch(referrers::containsKey);
            write(
                    file,
                    isFinal
                            ? Objects.requireNonNull(drafts.get(file))
                            : referrer(file).withTags(this::tag));
        }
    }

    /** The file itself first. */
    private Set<Path> reachedFrom(Path start) {
        Set<Path> reached = new LinkedHashSet<>(List.of(start));
        List<Path> waiting = new ArrayList<>(reached);
        for (int next = 0; next < waiting.size(); next++) {
            if (referrers.containsKey(waiting.get(next))) {
                referrer(waiting.get(next)).namedFiles().stream()
                        .filter(reached::add)
                        .forEach(waiting::add);
            }
        }
        return reached;
    }

    /** Pages and further sheets are left out, since they load with the file that names them. */
    private PixiManifest manifest() {
        Set<Path> covered = new HashSet<>();
        referrers.values().stream()
                .flatMap(referrer -> referrer.namedFiles().stream())
                .filter(file -> !referrers.containsKey(file))
                .forEach(covered::add);
        PixiManifest manifest = new PixiManifest();
        files.forEach((plain, file) -> {
            if (!covered.contains(file)) {
                covered.addAll(reachedFrom(file));
                boolean premultiplied =
                        referrers.containsKey(file) && referrer(file).isPremultiplied();
                manifest.add(plain, BundledFile.tagged(plain, tag(file)), premultiplied);
            }
        });
        return manifest;
    }

    private void write(Path file, byte[] bytes) {
        Path target = output.resolve(BundledFile.tagged(plainOf(file), tag(file)));
        folders.add(FileNames.folder(target));
        job.outputs().write(target, bytes);
    }

    private String tagOf(List<byte[]> contents) {
        if (!hashes) {
            return "";
        }
        byte[] digest = Sha256.of(contents.stream().map(ByteBuffer::wrap).toArray(ByteBuffer[]::new));
        return "-" + HexFormat.of().formatHex(digest, 0, HASH_BYTES);
    }

    private String tag(Path file) {
        return Objects.requireNonNull(tags.get(file));
    }

    private String plainOf(Path file) {
        return Objects.requireNonNull(plainPaths.get(file));
    }

    private BundledFile referrer(Path file) {
        return Objects.requireNonNull(referrers.get(file));
    }
}
