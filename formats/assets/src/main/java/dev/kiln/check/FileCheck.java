package dev.kiln.check;

import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.asset.Assets;
import dev.kiln.asset.Candidate;
import dev.kiln.asset.LooseImages;
import dev.kiln.asset.OpenOptions;
import dev.kiln.asset.PrefabOpener;
import dev.kiln.asset.SpineRegions;
import dev.kiln.asset.TrimmedMeshes;
import dev.kiln.atlas.AtlasSyntax;
import dev.kiln.atlas.Atlases;
import dev.kiln.atlas.SpineAtlas;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.flax.content.FlaxFile;
import dev.kiln.flax.content.FlaxIdentity;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Pixels;
import dev.kiln.io.FileNames;
import dev.kiln.io.Limit;
import dev.kiln.io.Source;
import dev.kiln.rig.Rig;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.text.TextEncoding;
import dev.kiln.work.Workers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checks of one file, and what they learn that matters to other files. */
final class FileCheck {
    private static final Set<AssetKind> TEXT_KINDS = EnumSet.of(
            AssetKind.SPINE_JSON,
            AssetKind.ATLAS,
            AssetKind.LAYA_ATLAS,
            AssetKind.LAYA_ANI,
            AssetKind.LAYA_EFC,
            AssetKind.LAYA_SCENE,
            AssetKind.LAYA_LH,
            AssetKind.LAYA_LS,
            AssetKind.SPX_SPRITE,
            AssetKind.SPX_PROJECT);

    final Findings findings;

    /** Null if the file is no asset. */
    @Nullable
    AssetKind kind;

    /** For a Spine skeleton, its atlas, with {@link #use}. */
    @Nullable
    Path atlas;

    AtlasUse use = AtlasUse.unknown();

    @Nullable
    FlaxIdentity identity;

    /** The absolute paths of the images that decoded without a fault. */
    final Set<Path> soundImages = new HashSet<>();

    /** For the work within this file. */
    Workers workers = Workers.SERIAL;

    private final Path file;
    private final Inputs inputs;
    private final ValidationOptions options;
    private final Diagnostics diagnostics;

    /** Tells the files that have a check of their own, in this run or another share's. */
    private final Predicate<Path> checkedItself;

    FileCheck(Findings findings, Inputs inputs, ValidationOptions options, Predicate<Path> checkedItself) {
        this.findings = findings;
        this.file = findings.file;
        this.diagnostics = findings.diagnostics;
        this.inputs = inputs;
        this.options = options;
        this.checkedItself = checkedItself;
    }

    /** Runs some of the checks. Whatever stops them becomes a finding. */
    void attempt(Runnable checks) {
        diagnostics.succeeds(() -> Limit.withinHeap(file, checks));
    }

    boolean isAtlas() {
        return kind == AssetKind.ATLAS || kind == AssetKind.LAYA_ATLAS;
    }

    private boolean isSkeleton() {
        return kind == AssetKind.SPINE_JSON || kind == AssetKind.SPINE_SKEL;
    }

    /**
     * Learns what the file is, and checks it unless it is an atlas or an image, which are checked after the skeletons
     * that use them.
     */
    void checkAsset(Candidate candidate, @Nullable FlaxFile model) {
        Assets assets = assets(OpenOptions.TextureNeed.NONE, diagnostics);
        kind = assets.kindOf(candidate).orElse(null);
        if (checkedAsLaya3()) {
            return;
        }
        if (kind == null || isAtlas() || kind == AssetKind.IMAGE) {
            return;
        }
        checkByteOrderMark();
        if (isSkeleton()) {
            checkSkeleton(assets);
        } else if (kind == AssetKind.FLAX) {
            checkFlax(model);
        } else {
            checkOtherRig(diagnostics);
        }
    }

    /** Returns whether the file belongs to a LayaAir 3 project, which has files to check that are no assets. */
    private boolean checkedAsLaya3() {
        LayaProjectCheck project =
                new LayaProjectCheck(file, inputs, options.opening().root(), diagnostics);
        if (kind == null && FileNames.extension(file).equals("meta")) {
            project.checkMeta();
            return true;
        }
        AssetKind own = kind == AssetKind.LAYA_MC
                ? kind
                : PrefabOpener.kindOf(file, inputs).orElse(null);
        if (own == null) {
            return false;
        }
        if (own == AssetKind.LAYA_MC || own == AssetKind.LAYA_MCC) {
            kind = own;
        } else if (kind == null) {
            project.checkBlankPrefab();
        } else {
            checkByteOrderMark();
            project.withLostFilesAsErrors(this::checkOtherRig);
        }
        project.checkReferences(own);
        return true;
    }

    /** For a file of another share: learns only what the files of this share need to know about it. */
    void learn(Candidate candidate) {
        Assets assets = assets(OpenOptions.TextureNeed.NONE, diagnostics);
        kind = assets.kindOf(candidate).orElse(null);
        if (isSkeleton()) {
            atlas = assets(OpenOptions.TextureNeed.IF_FOUND, diagnostics)
                    .atlasOf(file)
                    .orElse(null);
            assets.open(file).ifPresent(asset -> noteUse(asset.rig()));
        } else if (kind == AssetKind.FLAX) {
            FlaxFile.read(inputs.read(file), diagnostics).ifPresent(flax -> identity = flax.identity());
        }
    }

    private void noteUse(Rig rig) {
        use = AtlasUse.by(rig);
        atlas = SpineRegions.areNeeded(rig) ? atlas : null;
    }

    private void checkSkeleton(Assets assets) {
        if (options.wantsTextures()) {
            atlas = assets(OpenOptions.TextureNeed.IF_FOUND, diagnostics)
                    .atlasOf(file)
                    .orElse(null);
        }
        Asset asset = assets.salvage(file);
        boolean sound = !diagnostics.hasErrors();
        if (sound) {
            noteUse(asset.rig());
        }
        List<Diagnostic> errors =
                diagnostics.list().stream().filter(Diagnostic::isError).toList();
        Textures textures = Textures.none(file);
        if (options.wantsTextures() && SpineRegions.areNeeded(asset.rig())) {
            // Loose images say nothing of pages or draw calls, so only their names are checked.
            Optional<Textures> loose = LooseImages.inPlaceOfAtlas(file, asset.rig(), inputs, options.opening());
            loose.ifPresent(images -> SpineRegions.reportMissing(asset.rig(), asset.places(), images, diagnostics));
            if (loose.isPresent()) {
                atlas = null;
            } else {
                textures = assets(options.opening().textures(), diagnostics)
                        .atlasOf(file)
                        .flatMap(this::readableAtlas)
                        .orElse(textures);
            }
        }
        if (!textures.isEmpty()) {
            NameRules.checkRegionForms(asset.rig(), textures, findings);
            textures = SpineRegions.spelledFor(asset.rig(), textures);
            SpineRegions.reportMissing(asset.rig(), asset.places(), textures, diagnostics);
        }
        SkeletonRules rules = new SkeletonRules(asset.rig(), asset.places(), findings);
        rules.checkVersion();
        rules.checkWeights();
        NameRules.checkPortable(asset.rig(), asset.places(), findings);
        if (sound) {
            RedundantKeys.check(asset.rig(), asset.places(), findings);
            checkSoundRig(asset, textures);
            return;
        }
        if (spare(errors, "skins") && spare(errors, "slots")) {
            rules.checkAttachmentNames();
        }
        NameRules.checkRequired(asset.rig(), names -> spare(errors, names.noun() + "s"), findings);
        findings.measure(Budget.BONES, asset.rig().bones().size());
    }

    /** Whether the errors all lie in other sections of a JSON skeleton, so that nothing is missing from this one. */
    private static boolean spare(List<Diagnostic> errors, String section) {
        return errors.stream()
                .map(error -> error.where().pointer())
                .allMatch(pointer -> !pointer.isEmpty() && !pointer.startsWith("/" + section));
    }

    /** The atlas has its own check. If some of its lines are faulty, what seems missing from it may not be. */
    private Optional<Textures> readableAtlas(Path atlasFile) {
        Diagnostics elsewhere = new Diagnostics();
        List<Textures> opened = new ArrayList<>();
        elsewhere.succeeds(
                () -> opened.add(Atlases.open(inputs.read(atlasFile), inputs, AlphaMode.STRAIGHT, elsewhere)));
        boolean readInFull = elsewhere.list().stream()
                .noneMatch(it ->
                        it.rule() == Rule.MALFORMED_FILE && it.where().file().equals(atlasFile));
        return opened.stream().filter(textures -> readInFull).findFirst();
    }

    /** The faults that the reader finds go to {@code reading}. */
    private void checkOtherRig(Diagnostics reading) {
        OpenOptions.TextureNeed need =
                options.wantsTextures() ? OpenOptions.TextureNeed.IF_FOUND : OpenOptions.TextureNeed.NONE;
        Asset asset = assets(need, reading).salvage(file);
        boolean sound = !reading.hasErrors();
        Textures textures = asset.textures();
        if (kind == AssetKind.KILN && sound && !textures.isEmpty()) {
            SpineRegions.reportMissing(asset.rig(), asset.places(), textures, diagnostics);
            new AtlasCheck(textures, AtlasUse.by(asset.rig()), findings).check(null, page -> decode(textures, page));
        } else if (sound) {
            AtlasCheck.measure(textures, findings);
            IntStream.range(0, textures.images().size())
                    .filter(page -> !isCheckedElsewhere(textures.images().get(page)))
                    .forEach(page -> decode(textures, page));
        }
        if (sound) {
            new SkeletonRules(asset.rig(), asset.places(), findings).checkWeights();
            checkSoundRig(asset, textures);
        }
    }

    private void checkSoundRig(Asset asset, Textures textures) {
        Rig rig = asset.rig();
        SkeletonRules rules = new SkeletonRules(rig, asset.places(), findings);
        // In other formats a missing attachment is an image that the reader has reported already.
        if (SpineVersion.of(rig).isPresent()) {
            rules.checkAttachmentNames();
            TrimmedMeshes.report(rig, asset.places(), textures.atlas().regionsByName(), findings.diagnostics);
        }
        rules.checkConstraints();
        NameRules.checkRequired(rig, any -> true, findings);
        RigCosts.measure(rig, findings);
        measureFileSize(textures);
        new PoseSurvey(rig, asset.places(), textures.atlas(), findings).run(workers);
    }

    private void checkFlax(@Nullable FlaxFile model) {
        FlaxFile.read(inputs.read(file), diagnostics).ifPresent(flax -> {
            identity = flax.identity();
            if (model != null) {
                flax.checkChannels(model, diagnostics);
            }
            measureFileSize(Textures.none(file));
        });
    }

    /** Checks the file as an atlas, once it is known what the skeletons take from it. */
    void checkAtlas(AtlasUse users) {
        if (kind == null) {
            kind = assets(OpenOptions.TextureNeed.NONE, diagnostics).requireKind(file);
        }
        checkByteOrderMark();
        Source source = inputs.read(file);
        Textures textures = Atlases.open(source, inputs, options.opening().alpha(), diagnostics);
        boolean opened = !diagnostics.hasErrors();
        SpineAtlas.Dialect dialect = AtlasSyntax.of(source) == AtlasSyntax.SPINE ? SpineAtlas.dialectOf(source) : null;
        new AtlasCheck(textures, users, findings).check(dialect, page -> decode(textures, page));
        new RegionRules(textures, findings).checkUnused(users);
        measureFileSize(textures);
        if (opened && dialect == null) {
            // Opening it as a rig checks its frame lists, and finds what its engine cannot draw.
            assets(OpenOptions.TextureNeed.REQUIRED, diagnostics).salvage(file);
        }
    }

    void checkImage() {
        ImageSource.onDisk(file, inputs).decode();
    }

    private Optional<Pixels> decode(Textures textures, int page) {
        ImageSource image = textures.images().get(page);
        try {
            // As stored, since that is what a game draws.
            Pixels pixels = textures.images()
                    .get(page)
                    .decode()
                    .declared(textures.atlas().pages().get(page).alpha());
            soundImages.add(FileNames.absolute(image.file()));
            return Optional.of(pixels);
        } catch (AssetException e) {
            if (!isCheckedElsewhere(image)) {
                diagnostics.add(e.diagnostic());
            }
            return Optional.empty();
        }
    }

    private boolean isCheckedElsewhere(ImageSource image) {
        return !image.file().equals(file) && checkedItself.test(image.file());
    }

    private void checkByteOrderMark() {
        if (TEXT_KINDS.contains(kind)
                && inputs.isFile(file)
                && TextEncoding.hasByteOrderMark(inputs.readHead(file, 3))) {
            findings.add(
                    Rule.BYTE_ORDER_MARK,
                    Location.atLine(file, 1),
                    "the file starts with a byte order mark, which some engines' parsers refuse",
                    "Save it as UTF-8 without one.");
        }
    }

    private void measureFileSize(Textures textures) {
        Stream<Path> images = textures.images().stream().map(ImageSource::file);
        long bytes = Stream.concat(Stream.of(file, textures.places().file()), images)
                .map(FileNames::absolute)
                .distinct()
                .filter(inputs::isFile)
                .mapToLong(inputs::size)
                .sum();
        findings.measure(Budget.FILE_SIZE, (double) bytes);
    }

    private Assets assets(OpenOptions.TextureNeed need, Diagnostics sink) {
        return new Assets(inputs, options.opening().withTextures(need), sink);
    }
}
