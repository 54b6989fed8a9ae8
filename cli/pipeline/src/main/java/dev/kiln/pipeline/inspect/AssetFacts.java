package dev.kiln.pipeline.inspect;

import dev.kiln.Internal;
import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.compact.KilnFile;
import dev.kiln.diagnostic.Words;
import dev.kiln.json.JsonText;
import dev.kiln.pipeline.job.Job;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Bone;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Event;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The facts of an opened asset. Their keys are those of {@code inspect --json}, so a released one never changes. */
@Internal
public final class AssetFacts {
    private final Rig rig;
    private final Map<String, @Nullable Object> facts = new LinkedHashMap<>();

    private AssetFacts(Rig rig) {
        this.rig = rig;
    }

    /** Incomplete if the job has failed. {@code forScript} gives the kind's id in place of its title. */
    public static Map<String, @Nullable Object> of(Job job, Path file, OpenOptions opening, boolean forScript) {
        Assets assets = job.assets(opening.withTextures(OpenOptions.TextureNeed.IF_FOUND));
        AssetKind kind = assets.requireKind(file);
        Map<String, @Nullable Object> facts =
                JsonText.object("file", file.toString(), "kind", forScript ? kind.id() : kind.title());
        if (kind == AssetKind.FLAX) {
            facts.putAll(FlaxViews.facts(job, file));
        } else if (kind == AssetKind.LAYA_MC || kind == AssetKind.LAYA_MCC) {
            facts.putAll(ClipFacts.of(job, file, kind, opening.root()));
        } else {
            assets.open(file).map(AssetFacts::of).ifPresent(facts::putAll);
        }
        if (kind == AssetKind.KILN && !job.hasFailed()) {
            facts.put(
                    "chunks",
                    rows(
                            KilnFile.of(job.inputs().read(file)).chunks(),
                            chunk -> JsonText.object(
                                    "tag", chunk.tag(), "required", chunk.required(), "bytes", chunk.size())));
        }
        return facts;
    }

    private static Map<String, @Nullable Object> of(Asset asset) {
        AssetFacts found = new AssetFacts(asset.rig());
        boolean onlyPictures = asset.kind() == AssetKind.IMAGE || asset.kind() == AssetKind.ATLAS;
        if (!onlyPictures) {
            found.addSkeleton();
            found.addAttachments();
        }
        found.addAnimations();
        found.addTextures(asset.textures());
        return found.facts;
    }

    private void addSkeleton() {
        facts.put("sourceFormat", rig.origin().format());
        facts.put("sourceVersion", rig.origin().version());
        facts.put("bones", rows(rig.bones(), Bone::name));
        facts.put("slots", rows(rig.slots(), Slot::name));
        facts.put(
                "constraints",
                rows(
                        rig.constraints(),
                        it -> JsonText.object(
                                "name", it.name(), "type", ConstraintKind.of(it).key())));
        facts.put(
                "skins",
                rows(
                        rig.skins(),
                        skin -> JsonText.object(
                                "name",
                                skin.name(),
                                "attachments",
                                skin.entries().size())));
        facts.put("events", rows(rig.events(), Event::name));
    }

    private void addAttachments() {
        Map<String, Integer> counts = new TreeMap<>();
        List<Object> boxes = new ArrayList<>();
        List<Object> points = new ArrayList<>();
        for (Skin skin : rig.skins()) {
            for (Skin.Entry entry : skin.entries()) {
                Attachment attachment = entry.attachment();
                counts.merge(typeOf(attachment), 1, Integer::sum);
                Map<String, @Nullable Object> row = JsonText.object(
                        "name",
                        attachment.name(),
                        "slot",
                        rig.slots().get(entry.slot()).name(),
                        "skin",
                        skin.name());
                if (attachment instanceof Attachment.BoundingBox box) {
                    row.put("vertices", box.vertices().count());
                    boxes.add(row);
                } else if (attachment instanceof Attachment.Point point) {
                    row.putAll(JsonText.object("x", point.x(), "y", point.y(), "rotation", point.rotation()));
                    points.add(row);
                }
            }
        }
        facts.put("attachments", counts);
        facts.put("boundingBoxes", boxes);
        facts.put("points", points);
    }

    private void addAnimations() {
        facts.put("animations", rows(rig.animations(), animation -> {
            Map<String, @Nullable Object> row =
                    JsonText.object("name", animation.name(), "duration", animation.duration());
            if (animation.isFrameBased()) {
                row.put("frames", Math.round(animation.duration() * animation.frameRate()));
                row.put("frameRate", animation.frameRate());
            }
            row.put("timelines", animation.timelines().size());
            row.put(
                    "keys",
                    animation.timelines().stream()
                            .mapToInt(it -> it.keys().size())
                            .sum());
            row.put("events", animation.events().size());
            return row;
        }));
    }

    private void addTextures(Textures textures) {
        Atlas atlas = textures.atlas();
        facts.put("atlas", textures.isEmpty() ? null : textures.places().file().toString());
        facts.put(
                "pages",
                rows(
                        atlas.pages(),
                        page -> JsonText.object(
                                "file", page.file(),
                                "width", page.width(),
                                "height", page.height(),
                                "alpha", Words.id(page.alpha()))));
        facts.put("regions", rows(atlas.regions(), Region::numberedName));
    }

    private static <T> List<Object> rows(List<T> items, Function<T, Object> row) {
        return items.stream().map(row).toList();
    }

    private static String typeOf(Attachment attachment) {
        if (attachment instanceof Attachment.Quad) {
            return "region";
        } else if (attachment instanceof Attachment.Mesh) {
            return "mesh";
        } else if (attachment instanceof Attachment.LinkedMesh) {
            return "linkedMesh";
        } else if (attachment instanceof Attachment.BoundingBox) {
            return "boundingBox";
        } else if (attachment instanceof Attachment.Spline) {
            return "path";
        }
        return attachment instanceof Attachment.Point ? "point" : "clipping";
    }
}
