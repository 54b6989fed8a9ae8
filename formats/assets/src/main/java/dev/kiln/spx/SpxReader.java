package dev.kiln.spx;

import dev.kiln.Internal;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Suggestions;
import dev.kiln.files.Inputs;
import dev.kiln.image.AlphaMode;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.rig.Rig;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Reads an Spx sprite or a whole project as a rig. A bone and a slot are named after their sprite and an attachment
 * after its costume; sounds become events. Faults go to the diagnostics, or are thrown as an {@link AssetException}.
 */
@Internal
public final class SpxReader {
    /** The name of the file that describes a sprite or a project. */
    public static final String INDEX = "index.json";

    private static final int MOST_TILES = 1024;

    private final Inputs inputs;
    private final MotionRequest request;
    private final Places places;
    private final Diagnostics diagnostics;
    private final CostumeReader costumeReader;

    /** For one asset. {@code alpha} is what its images hold. */
    public SpxReader(Inputs inputs, MotionRequest request, AlphaMode alpha, Places places, Diagnostics diagnostics) {
        this.inputs = inputs;
        this.request = request;
        this.places = places;
        this.diagnostics = diagnostics;
        costumeReader = new CostumeReader(inputs, alpha, places, diagnostics);
    }

    /** Whether a document describes a stage. The oldest ones call their backdrops costumes. */
    public static boolean isProject(Json root) {
        SpxFields fields = new SpxFields(root);
        return fields.get("zorder").isArray() || hasImages(fields.first("backdrops", "scenes"));
    }

    public static boolean isSprite(Json root) {
        SpxFields fields = new SpxFields(root);
        return !isProject(root)
                && (hasImages(fields.get("costumes"))
                        || fields.hasAny("costumeSet", "costumeMPSet", "fAnimations")
                        || (fields.hasAny("costumeIndex") && fields.hasAny("heading")));
    }

    private static boolean hasImages(Json list) {
        return list.isArray()
                && list.elements().stream()
                        .filter(Json::isObject)
                        .map(it -> new SpxFields(it).get("path"))
                        .anyMatch(path -> path.isString() && path.asString().matches("(?is).*\\.(png|jpe?g|svg|webp)"));
    }

    /** One sprite at its place on the stage, shown even if it starts hidden. */
    public Rig sprite(Source index, String name) {
        StageRig stage = new StageRig(false, places);
        SpxSprite.read(name, Json.of(index), "", costumeReader, request, diagnostics)
                .ifPresent(sprite -> stage.addSprite(sprite, sprite.initial().shown(true), false));
        return stage.build();
    }

    /** The stage as the game starts, with each sprite's animations under the name {@code Sprite/animation}. */
    public Rig project(Source index) {
        SpxFields project = new SpxFields(Json.of(index));
        StageRig stage = new StageRig(true, places);
        diagnostics.succeeds(() -> addBackdrop(project, stage));
        Map<String, Optional<SpxSprite>> sprites =
                readSprites(FileNames.folder(index.file()).resolve("sprites"));
        Set<String> unplaced = new LinkedHashSet<>(sprites.keySet());
        for (Json entry : project.get("zorder").elements()) {
            diagnostics.succeeds(() -> place(entry, sprites, stage).ifPresent(unplaced::remove));
        }
        // The game may put these on the stage later.
        unplaced.stream()
                .flatMap(name -> sprites.getOrDefault(name, Optional.empty()).stream())
                .forEach(sprite -> stage.addSprite(sprite, sprite.initial().shown(false), true));
        return stage.build();
    }

    /** The images of what was read. */
    public Textures textures() {
        return costumeReader.textures();
    }

    private Map<String, Optional<SpxSprite>> readSprites(Path folder) {
        Map<String, Optional<SpxSprite>> sprites = new LinkedHashMap<>();
        for (Path spriteFolder : inputs.isFolder(folder) ? inputs.list(folder) : List.<Path>of()) {
            String name = FileNames.name(spriteFolder);
            if (inputs.isFile(spriteFolder.resolve(INDEX))) {
                Optional<Optional<SpxSprite>> read = diagnostics.attempt(() -> SpxSprite.read(
                        name,
                        Json.of(inputs.read(spriteFolder.resolve(INDEX))),
                        name + "/",
                        costumeReader,
                        request,
                        diagnostics));
                sprites.put(name, read.flatMap(sprite -> sprite));
            }
        }
        return sprites;
    }

    /** Adds one entry of the stage's order, and returns the name of its sprite. */
    private Optional<String> place(Json entry, Map<String, Optional<SpxSprite>> sprites, StageRig stage) {
        if (entry.isString()) {
            if (!sprites.containsKey(entry.asString())) {
                throw entry.fault(
                        Rule.REFERENCE_MISSING,
                        "there is no sprite \"" + entry.asString() + "\" in the folder \"sprites\"",
                        Suggestions.didYouMean(
                                entry.asString(), sprites.keySet(), "Add it, or take it off the stage."));
            }
            sprites.get(entry.asString()).ifPresent(sprite -> stage.addSprite(sprite, sprite.initial(), true));
            return Optional.of(entry.asString());
        }
        SpxFields shape = new SpxFields(entry);
        String type = shape.get("type").asString("");
        String target = shape.get("target").asString("");
        boolean ofSprites = type.equals("sprite") || type.equals("sprites");
        // The target is a variable of the game's code, which is usually named after its sprite.
        Optional<String> name = sprites.keySet().stream()
                .filter(it -> ofSprites && target.toLowerCase(Locale.ROOT).startsWith(it.toLowerCase(Locale.ROOT)))
                .max(Comparator.comparingInt(String::length));
        if (name.isEmpty()) {
            String reason = ofSprites ? ": only the game's code says which sprite \"" + target + "\" is" : "";
            diagnostics.add(
                    Rule.FEATURE_DROPPED, entry.location(), "the stage's " + type + " is not drawn" + reason, "");
        }
        List<Json> copies = type.equals("sprites") ? shape.get("items").elements() : List.of(entry);
        name.flatMap(it -> sprites.getOrDefault(it, Optional.empty()))
                .ifPresent(sprite -> copies.forEach(
                        copy -> stage.addSprite(sprite, sprite.initial().with(new SpxFields(copy)), true)));
        return name;
    }

    private void addBackdrop(SpxFields project, StageRig stage) {
        List<Json> backdrops = project.first("backdrops", "scenes", "costumes").elements();
        if (backdrops.isEmpty()) {
            return;
        }
        int index = project.first("backdropIndex", "sceneIndex", "currentCostumeIndex")
                .asInt(0);
        Json chosen = backdrops.get(index >= 0 && index < backdrops.size() ? index : 0);
        Costume backdrop = costumeReader.single(new SpxFields(chosen), "backdrop/");
        double pixelsX = backdrop.region().width();
        double pixelsY = backdrop.region().height();
        SpxFields map = project.object("map");
        double width = Math.abs(map.numberOr("width", pixelsX / backdrop.resolution()));
        double height = Math.abs(map.numberOr("height", pixelsY / backdrop.resolution()));
        double within = Math.min(width / pixelsX, height / pixelsY);
        double covering = Math.max(width / pixelsX, height / pixelsY);
        switch (map.get("mode").asString("")) {
            case "fillCut" -> stage.addBackdrop(backdrop, 0, 0, pixelsX * within, pixelsY * within);
            case "fillRatio" -> stage.addBackdrop(backdrop, 0, 0, pixelsX * covering, pixelsY * covering);
            case "repeat" -> addTiles(backdrop, width, height, stage);
            default -> stage.addBackdrop(backdrop, 0, 0, width, height);
        }
    }

    /** One in the middle, and as many around it as the map needs. */
    private static void addTiles(Costume backdrop, double width, double height, StageRig stage) {
        double tileWidth = backdrop.region().width();
        double tileHeight = backdrop.region().height();
        double across = Math.ceil(width / tileWidth / 2 - 0.5);
        double up = Math.ceil(height / tileHeight / 2 - 0.5);
        if ((2 * across + 1) * (2 * up + 1) > MOST_TILES) {
            throw new AssetException(
                    Rule.LIMIT_EXCEEDED,
                    backdrop.where(),
                    "the backdrop repeats more than " + MOST_TILES + " times, which is Kiln's limit",
                    "Use a larger image.");
        }
        for (int row = (int) -up; row <= up; row++) {
            for (int column = (int) -across; column <= across; column++) {
                stage.addBackdrop(backdrop, column * tileWidth, row * tileHeight, tileWidth, tileHeight);
            }
        }
    }
}
