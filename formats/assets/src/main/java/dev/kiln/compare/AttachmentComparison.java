package dev.kiln.compare;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Words;
import dev.kiln.geometry.Affine;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Color;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Vertices;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares every attachment of every skin, shown or not, of two rigs with the same bones. Attachments are matched by
 * the names of skin, slot and key.
 */
@Internal
public final class AttachmentComparison {
    /** Of the image's size. Exports round texture coordinates to 5 decimals. */
    private static final double UV_SLACK = 1e-4;
    /** A lossy {@code .kiln} may round weights to sixteenths. */
    private static final double WEIGHT_SLACK = 0.1;

    private static final double DEGREES_SLACK = 0.01;

    private static final int ALL_FRAMES = -1;

    private final Rig expected;
    private final Rig actual;
    private final Map<String, Region> expectedRegions;
    private final Map<String, Region> actualRegions;
    private final double tolerance;
    private final boolean otherVersion;
    private final Map<String, Integer> expectedBones = new HashMap<>();
    private final List<Difference> differences = new ArrayList<>();
    private int count;

    private AttachmentComparison(Rig expected, Atlas expectedAtlas, Rig actual, Atlas actualAtlas, double tolerance) {
        this.expected = expected;
        this.actual = actual;
        expectedRegions = (expectedAtlas.pages().isEmpty() ? actualAtlas : expectedAtlas).regionsByName();
        actualRegions = (actualAtlas.pages().isEmpty() ? expectedAtlas : actualAtlas).regionsByName();
        this.tolerance = tolerance;
        otherVersion = !expected.behaviours().equals(actual.behaviours());
        for (int bone = 0; bone < expected.bones().size(); bone++) {
            expectedBones.putIfAbsent(expected.bones().get(bone).name(), bone);
        }
    }

    /**
     * The first difference of each attachment.
     *
     * @param expectedAtlas with {@code actualAtlas}, tells what was trimmed; either may be empty
     * @param tolerance in units, for vertices in the expected rig's setup pose
     */
    public static ContentErrors of(
            CompiledRig expected, Atlas expectedAtlas, Rig actual, Atlas actualAtlas, double tolerance) {
        AttachmentComparison comparison =
                new AttachmentComparison(expected.rig(), expectedAtlas, actual, actualAtlas, tolerance);
        Skin none = new Skin(Skin.DEFAULT, List.of());
        for (Skin skin : expected.rig().skins()) {
            // The comparison of poses names the other skins that only one side has.
            if (skin.name().equals(Skin.DEFAULT) || actual.skin(skin.name()).isPresent()) {
                Pose setup = new Sampler(expected, List.of(skin)).at(null, 0);
                comparison.compareSkins(skin, actual.skin(skin.name()).orElse(none), setup);
            }
        }
        if (expected.rig().skin(Skin.DEFAULT).isEmpty()) {
            comparison.compareSkins(
                    none, actual.skin(Skin.DEFAULT).orElse(none), new Sampler(expected, List.of()).at(null, 0));
        }
        return new ContentErrors(comparison.count, List.of(), comparison.differences);
    }

    private void compareSkins(Skin wanted, Skin got, Pose setup) {
        Map<List<String>, Skin.Entry> unmatched = new LinkedHashMap<>();
        got.entries().forEach(entry -> unmatched.put(keyOf(actual, entry), entry));
        for (Skin.Entry entry : wanted.entries()) {
            count++;
            Skin.Entry other = unmatched.remove(keyOf(expected, entry));
            String detail =
                    other == null ? null : firstDifference(entry, other, setup, setupFrameIfKeyed(entry, other));
            if (other == null) {
                differences.add(Difference.missing(AttachmentShapes.nameOf(expected, wanted, entry)));
            } else if (detail != null) {
                differences.add(Difference.changed(AttachmentShapes.nameOf(expected, wanted, entry), detail));
            }
        }
        unmatched.values().stream()
                .filter(entry -> !isFrameOfAnother(entry, wanted, setup))
                .forEach(entry -> differences.add(Difference.extra(AttachmentShapes.nameOf(actual, got, entry))));
    }

    private static Picture.@Nullable Sequence sequenceOf(Skin.Entry entry) {
        return entry.attachment() instanceof Attachment.Textured it
                ? it.picture().sequence()
                : null;
    }

    /** Another version may have an attachment for each frame of a sequence, with the setup frame under its key. */
    private int setupFrameIfKeyed(Skin.Entry wanted, Skin.Entry got) {
        Picture.Sequence sequence = sequenceOf(wanted);
        return otherVersion && sequence != null && sequenceOf(got) == null
                ? Math.max(0, Math.min(sequence.setupFrame(), sequence.count() - 1))
                : ALL_FRAMES;
    }

    /** The frames' keys are in every skin that has the sequence's key, also where that is no sequence. */
    private boolean isFrameOfAnother(Skin.Entry extra, Skin wanted, Pose setup) {
        String slot = keyOf(actual, extra).get(0);
        Predicate<Skin.Entry> candidate =
                it -> keyOf(expected, it).get(0).equals(slot) && extra.key().startsWith(it.key());
        return otherVersion
                && expected.skins().stream()
                        .flatMap(skin -> skin.entries().stream())
                        .anyMatch(it -> sequenceOf(it) != null && candidate.test(it))
                && wanted.entries().stream()
                        .filter(candidate)
                        .anyMatch(it -> IntStream.range(
                                        0,
                                        it.attachment() instanceof Attachment.Textured own
                                                ? own.picture().frameCount()
                                                : 1)
                                .anyMatch(frame -> firstDifference(it, extra, setup, frame) == null));
    }

    static List<String> keyOf(Rig rig, Skin.Entry entry) {
        return List.of(rig.slots().get(entry.slot()).name(), entry.key());
    }

    /** {@code frame} is the one frame of {@code wanted} that {@code got} must be, or {@link #ALL_FRAMES}. */
    private @Nullable String firstDifference(Skin.Entry wanted, Skin.Entry got, Pose setup, int frame) {
        Map<String, String> others = properties(actual, got, ALL_FRAMES);
        for (Map.Entry<String, String> property :
                properties(expected, wanted, frame).entrySet()) {
            String other = others.get(property.getKey());
            if (!property.getValue().equals(other)) {
                return "has the " + property.getKey() + " " + other + ", not " + property.getValue();
            }
        }
        if (wanted.attachment() instanceof Attachment.Point point
                && got.attachment() instanceof Attachment.Point other
                && Math.abs(Math.IEEEremainder(point.rotation() - other.rotation(), 360)) > DEGREES_SLACK) {
            return "points in another direction";
        }
        if (wanted.attachment() instanceof Attachment.Textured one
                && got.attachment() instanceof Attachment.Textured other) {
            if (!AttachmentShapes.sameTriangles(
                    AttachmentShapes.triangles(expected, one), AttachmentShapes.triangles(actual, other))) {
                return "has other triangles";
            }
            String region = one.picture().regionName(Math.max(0, frame));
            double gap = AttachmentShapes.farthestApart(
                    AttachmentShapes.uvs(expected, one, expectedRegions.get(region)),
                    AttachmentShapes.uvs(actual, other, actualRegions.get(region)));
            if (gap > UV_SLACK) {
                return "has texture coordinates that are off by " + PoseErrors.format(gap) + " of its image";
            }
        }
        return shapeDifference(wanted, got, setup);
    }

    /** Both are placed by the expected bones, so that a moved bone is not reported for all its attachments. */
    private @Nullable String shapeDifference(Skin.Entry wanted, Skin.Entry got, Pose setup) {
        Map<List<Object>, Double> weights = new HashMap<>();
        addWeights(expected, wanted, 1, weights);
        addWeights(actual, got, -1, weights);
        if (weights.values().stream().anyMatch(gap -> Math.abs(gap) > WEIGHT_SLACK)) {
            return "follows other bones, or has other weights";
        }
        double gap = AttachmentShapes.farthestApart(
                AttachmentShapes.worldVertices(expected, wanted, bone -> AttachmentShapes.worldOf(setup, bone)),
                AttachmentShapes.worldVertices(actual, got, bone -> {
                    Integer same = expectedBones.get(actual.bones().get(bone).name());
                    return same == null ? Affine.IDENTITY : AttachmentShapes.worldOf(setup, same);
                }));
        return gap <= tolerance ? null : "has a vertex that is off by " + PoseErrors.format(gap) + " units";
    }

    /** By vertex and bone name. */
    private static void addWeights(Rig rig, Skin.Entry entry, double sign, Map<List<Object>, Double> weights) {
        Vertices vertices = rig.verticesOf(entry.attachment());
        boolean weighted = vertices != null && vertices.isWeighted();
        for (int vertex = 0, next = 0; vertex < (vertices == null ? 1 : vertices.count()); vertex++) {
            if (vertices == null || !weighted) {
                int bone = rig.slots().get(entry.slot()).bone();
                weights.merge(List.of(vertex, rig.bones().get(bone).name()), sign, Double::sum);
                continue;
            }
            for (int end = next + vertices.influenceCounts().get(vertex); next < end; next++) {
                String bone = rig.bones().get(vertices.bones().get(next)).name();
                weights.merge(List.of(vertex, bone), sign * vertices.weights().get(next), Double::sum);
            }
        }
    }

    /** What must be equal, as text. A linked mesh counts as the mesh that it shows. */
    private Map<String, String> properties(Rig rig, Skin.Entry entry, int frame) {
        Attachment attachment = entry.attachment();
        Vertices vertices = rig.verticesOf(attachment);
        Map<String, String> properties = new LinkedHashMap<>();
        properties.put("type", typeOf(attachment));
        properties.put("name", Words.quoted(attachment.name()));
        properties.put("vertex count", Integer.toString(vertices == null ? 0 : vertices.count()));
        if (attachment instanceof Attachment.Textured textured) {
            Picture picture = frame == ALL_FRAMES
                    ? textured.picture()
                    : new Picture(
                            textured.picture().regionName(frame),
                            textured.picture().color(),
                            null);
            Picture.Sequence sequence = picture.sequence();
            Slot slot = rig.slots().get(entry.slot());
            properties.put("region", Words.quoted(picture.regionName(0)));
            properties.put("frame count", Integer.toString(picture.frameCount()));
            properties.put("setup frame", Integer.toString(sequence == null ? 0 : sequence.setupFrame()));
            properties.put("colour", hex(picture.color()));
            // Without its sliders, a rig has their work in its setup colours. The poses compare those.
            if (!otherVersion || expected.constraints().stream().noneMatch(Constraint.Slider.class::isInstance)) {
                properties.put("slot colour", hex(slot.color()));
                properties.put("dark colour", hex(Objects.requireNonNullElse(slot.dark(), Color.ofRgba(0xff))));
            }
            properties.put("blend mode", Words.id(slot.blend()));
        } else if (attachment instanceof Attachment.Clipping mask) {
            int end = mask.endSlot();
            properties.put(
                    "end slot",
                    end < 0 ? "none" : Words.quoted(rig.slots().get(end).name()));
            boolean convex = mask.convex() && !(otherVersion && MaskModes.cutsAsPlain(mask));
            properties.put("mode", mask.inverse() ? "inverse" : convex ? "convex" : "plain");
        } else if (attachment instanceof Attachment.Spline path) {
            properties.put("form", path.closed() ? "closed" : "open");
            properties.put("speed", path.constantSpeed() ? "constant" : "varying");
        }
        return properties;
    }

    /** Such as "bounding box". A linked mesh is a "mesh". */
    public static String typeOf(Attachment attachment) {
        if (attachment instanceof Attachment.Textured) {
            return attachment instanceof Attachment.Quad ? "region" : "mesh";
        }
        if (attachment instanceof Attachment.Clipping) {
            return "clipping";
        }
        if (attachment instanceof Attachment.Spline) {
            return "path";
        }
        return attachment instanceof Attachment.Point ? "point" : "bounding box";
    }

    private static String hex(Color color) {
        return HexFormat.of().toHexDigits(color.toRgba());
    }
}
