package dev.kiln.asset;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.json.Json;
import dev.kiln.rig.RigIntegrity;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.text.TextEncoding;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Opens assets of every kind. Not for sharing between threads. */
public final class Assets {
    private static final Opener KILN = new KilnOpener();
    private static final Opener FLAX = new FlaxOpener();
    private static final Opener IMAGE = new ImageOpener();
    private static final Opener LAYA = new LayaOpener();
    private static final Opener PREFAB = new PrefabOpener();
    private static final Opener SPX = new SpxOpener();
    private static final Opener SPINE = new SpineOpener();
    private static final Opener ATLAS = new AtlasOpener();

    /** In the order in which they are asked: formats with a signature first. */
    private static final List<Opener> OPENERS = List.of(KILN, FLAX, IMAGE, PREFAB, LAYA, SPX, SPINE, ATLAS);

    /** The faults of structure that the stand-ins in a faulty rig cannot cause. */
    private static final Set<Rule> INDEPENDENT = EnumSet.of(Rule.MESH_INVALID, Rule.CONSTRAINT_INVALID);

    /** If such a file is not recognized, its encoding may be the cause. */
    private static final Set<String> TEXT_EXTENSIONS = Set.of("txt", "xml", "plist");

    private final Inputs inputs;
    private final OpenOptions options;
    private final Diagnostics diagnostics;
    /** The latest probe, so that asking for a file's kind and then opening it parses it once. */
    private @Nullable FileProbe latest;

    private boolean preview;

    @Internal
    public Assets(Inputs inputs, OpenOptions options, Diagnostics diagnostics) {
        this.inputs = inputs;
        this.options = options;
        this.diagnostics = diagnostics;
    }

    /** Opens one asset, ignoring warnings. Throws an {@link AssetException} with its first error. */
    public static Asset load(Path path, OpenOptions options) {
        return load(path, options, new Inputs());
    }

    @Internal
    public static Asset load(Path path, OpenOptions options, Inputs inputs) {
        Diagnostics found = new Diagnostics();
        return new Assets(inputs, options, found)
                .open(path)
                .orElseThrow(() -> new AssetException(found.list().stream()
                        .filter(Diagnostic::isError)
                        .findFirst()
                        .orElseThrow()));
    }

    Inputs inputs() {
        return inputs;
    }

    OpenOptions options() {
        return options;
    }

    /** Whether {@link #openForPreview} is at work. */
    boolean isPreview() {
        return preview;
    }

    Diagnostics diagnostics() {
        return diagnostics;
    }

    /** The asset; empty if it has an error, which is then among the diagnostics. */
    @Internal
    public Optional<Asset> open(Path path) {
        return diagnostics.attempt(() -> withMeshesChecked(salvage(path)));
    }

    /**
     * As {@link #open}, but an asset that only lacks regions is still returned, to be drawn without them. Its errors
     * are among the diagnostics all the same.
     */
    @Internal
    public Optional<Asset> openForPreview(Path path) {
        preview = true;
        try {
            Asset asset = withMeshesChecked(salvage(path));
            return isDrawable() ? Optional.of(asset) : Optional.empty();
        } catch (AssetException e) {
            diagnostics.add(e.diagnostic());
            return Optional.empty();
        } finally {
            preview = false;
        }
    }

    /** Textures are required for drawing or shipping, where a trimmed mesh would show neighbouring regions. */
    private Asset withMeshesChecked(Asset asset) {
        if (options.requiresTextures()
                && isDrawable()
                && SpineVersion.of(asset.rig()).isPresent()) {
            TrimmedMeshes.report(
                    asset.rig(), asset.places(), asset.textures().atlas().regionsByName(), diagnostics);
        }
        return asset;
    }

    /** Whether every error so far is a missing region, which leaves the rig safe to pose. */
    @Internal
    public boolean isDrawable() {
        return diagnostics.list().stream().noneMatch(it -> it.isError() && it.rule() != Rule.REGION_MISSING);
    }

    /**
     * As much of an asset as can be read, for a checker that goes on past faults. If an error was reported, the rig
     * may be incomplete and is not safe to pose. Throws an {@link AssetException} if nothing can be read.
     */
    @Internal
    public Asset salvage(Path path) {
        AssetKind kind = requireKind(path);
        int errorsBefore = diagnostics.errorCount();
        Asset asset = openerOf(kind).open(kind, probe(path), this);
        latest = null;
        if (diagnostics.errorCount() > errorsBefore && !isDrawable()) {
            // A reader goes on past a fault with stand-ins, so most of what is found now would be a consequence.
            Diagnostics further = new Diagnostics();
            RigIntegrity.check(asset.rig(), asset.places(), further);
            further.list().stream()
                    .filter(it -> INDEPENDENT.contains(it.rule()))
                    .forEach(diagnostics::add);
        } else if (kind != AssetKind.KILN) {
            // A .kiln checks its own rig, as games load it without this class.
            RigIntegrity.check(asset.rig(), asset.places(), diagnostics);
        }
        return asset;
    }

    /** The atlas that a Spine skeleton at this path would get. Finding none is an error if textures are required. */
    @Internal
    public Optional<Path> atlasOf(Path skeleton) {
        return new SpineAtlasFinder(skeleton, this).find(true);
    }

    /** What a path holds. Throws an {@link AssetException} that says why, if it is no asset. */
    @Internal
    public AssetKind requireKind(Path path) {
        Optional<AssetKind> kind = identify(path).or(() -> PrefabOpener.namedKind(probe(path)));
        if (kind.isEmpty() && !probe(path).isFolder()) {
            probe(path).head().requireContent();
            if (Json.startsObject(probe(path).head())) {
                Json.of(probe(path).source());
            } else if (TEXT_EXTENSIONS.contains(probe(path).extension())) {
                TextEncoding.decode(probe(path).source());
            }
        }
        return kind.orElseThrow(() -> UnsupportedFiles.explain(probe(path)));
    }

    /**
     * As {@link #requireKind} for what was named, and as {@link #kindOf(Path)} for what was found. What is passed
     * over gets a warning if it is an animation that Kiln does not read, or an empty JSON file.
     */
    @Internal
    public Optional<AssetKind> kindOf(Candidate candidate) {
        if (candidate.named()) {
            return Optional.of(requireKind(candidate.path()));
        }
        Optional<AssetKind> kind = kindOf(candidate.path());
        if (kind.isEmpty()) {
            UnreadAnimation.warnOnce(probe(candidate.path()), diagnostics);
            DamagedJson.warnIfEmpty(probe(candidate.path()), diagnostics);
        }
        return kind;
    }

    /**
     * What a path holds that may be anything; empty if it is no asset. Throws an {@link AssetException} if it cannot be
     * read, or is an asset that is too damaged to tell its kind.
     */
    @Internal
    public Optional<AssetKind> kindOf(Path path) {
        FileProbe probe = probe(path);
        try {
            return identify(path)
                    .filter(kind -> !UnsupportedFiles.isOtherData(kind, probe)
                            && !PrefabOpener.isPassedOver(kind, probe, options));
        } catch (AssetException e) {
            boolean sharedExtension = probe.extension().equals("json")
                    || (probe.extension().equals("scene") && Json.startsObject(probe.head()));
            if (sharedExtension && !DamagedJson.wasAnAsset(probe)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Passes over nothing. Throws if the file is named like an asset, but is empty or is JSON that does not parse. */
    @Internal
    public Optional<AssetKind> identify(Path path) {
        FileProbe probe = probe(path);
        if (probe.isFolder()) {
            return recognize(probe);
        }
        if (UnsupportedFiles.foreignFormat(probe).isPresent()) {
            return Optional.empty();
        }
        Optional<AssetKind> byExtension = AssetKind.forExtension(probe.extension());
        // Other engines have scenes too, so only the content tells.
        boolean scene = probe.extension().equals("scene");
        boolean namedJson = probe.extension().equals("json") || (scene && Json.startsObject(probe.head()));
        if (byExtension.isPresent() || namedJson || scene || Images.hasImageExtension(FileNames.name(path))) {
            probe.head().requireContent();
        }
        Optional<AssetKind> kind = recognize(probe);
        if (kind.isEmpty() && (namedJson || byExtension.isPresent() && Json.startsObject(probe.head()))) {
            Json.of(probe.source());
        }
        return kind.or(() -> byExtension);
    }

    /**
     * The paths that are files, and all below those that are folders, in a fixed order and without repeats. A Flax
     * character folder comes before its files.
     */
    @Internal
    public List<Candidate> find(List<Path> paths) {
        return AssetSearch.among(paths, this);
    }

    private FileProbe probe(Path path) {
        if (latest == null || !latest.path().equals(path)) {
            latest = new FileProbe(path, inputs);
        }
        return latest;
    }

    private static Optional<AssetKind> recognize(FileProbe probe) {
        return OPENERS.stream()
                .flatMap(opener -> opener.recognize(probe).stream())
                .findFirst();
    }

    private static Opener openerOf(AssetKind kind) {
        return switch (kind) {
            case SPINE_JSON, SPINE_SKEL -> SPINE;
            case KILN -> KILN;
            case LAYA_ANI, LAYA_EFC, LAYA_SCENE, LAYA_SK, IMAGE_FOLDER, IMAGE_LIST -> LAYA;
            case LAYA_LH, LAYA_LS, LAYA_MC, LAYA_MCC -> PREFAB;
            case SPX_SPRITE, SPX_PROJECT -> SPX;
            case FLAX, FLAX_FOLDER -> FLAX;
            case ATLAS, LAYA_ATLAS -> ATLAS;
            case IMAGE -> IMAGE;
        };
    }
}
