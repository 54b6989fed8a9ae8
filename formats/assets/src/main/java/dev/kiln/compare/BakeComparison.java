package dev.kiln.compare;

import dev.kiln.Internal;
import dev.kiln.atlas.Textures;
import dev.kiln.bake.Visibility;
import dev.kiln.compare.ImagePair.Shown;
import dev.kiln.compare.PoseComparison.Take;
import dev.kiln.diagnostic.Words;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Color;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Compares how a baked rig looks with how its source does: blend modes, masks, and each slot's image in its tint, on
 * every frame. Where the format lets a game equip attachments, those that no animation shows are compared too.
 */
@Internal
public final class BakeComparison {
    /** In levels of 255. Where clips cannot key colour, a changing tint is baked as shades that are this near. */
    private static final double SHADE_SLACK = 26;
    /** In levels of 255. Where clips key only opacity, one colour may stand for a range this narrow. */
    private static final double COLOR_RANGE_SLACK = 16;
    /** In levels of 255: a tint is rounded before it is painted, and the image again afterwards. */
    private static final double PAINT_SLACK = 1;

    private final PoseComparison poses;
    private final Rig expected;
    private final Rig actual;
    private final Visibility expectedVisibility;
    private final Visibility actualVisibility;
    private final boolean shaded;
    /** For each expected slot, the actual one of its name, or -1. */
    private final int[] partners;

    private final Map<List<Shown>, ImagePair> pairs = new LinkedHashMap<>();
    private final Map<AttachmentRef, float[]> firstTints = new HashMap<>();
    private final Set<AttachmentRef> changingTints = new HashSet<>();
    private final Set<AttachmentRef> played = new HashSet<>();
    private final Set<Difference> differences = new LinkedHashSet<>();
    private final float[] wantedTint = new float[ImagePair.CHANNELS];
    private final float[] gotTint = new float[ImagePair.CHANNELS];

    private BakeComparison(PoseComparison poses, Textures expectedTextures, Textures actualTextures) {
        this.poses = poses;
        expected = poses.expected().rig();
        actual = poses.actual().rig();
        expectedVisibility = new Visibility(poses.expected(), expectedTextures);
        actualVisibility = new Visibility(poses.actual(), actualTextures);
        shaded = expected.origin().bakedRate() > 0 || actual.origin().bakedRate() > 0;
        Map<String, Integer> slots = new HashMap<>();
        for (int slot = 0; slot < actual.slots().size(); slot++) {
            slots.putIfAbsent(actual.slots().get(slot).name(), slot);
        }
        partners = expected.slots().stream()
                .mapToInt(slot -> slots.getOrDefault(slot.name(), -1))
                .toArray();
    }

    /**
     * Images and tints are compared only if both sides have textures.
     *
     * @param tolerance in units, for the vertices of attachments that no animation shows
     */
    public static ContentErrors of(
            PoseComparison poses, Textures expectedTextures, Textures actualTextures, double tolerance) {
        BakeComparison comparison = new BakeComparison(poses, expectedTextures, actualTextures);
        List<Take> takes = poses.takes();
        takes.forEach(comparison::play);
        comparison.compareMasks();
        if (!comparison.shaded) {
            Set<List<String>> skinSets = new HashSet<>();
            takes.stream()
                    .filter(take -> skinSets.add(take.skins()))
                    .forEach(take -> comparison.compareUnshown(take, tolerance));
        }
        List<ImagePair> pairs = List.copyOf(comparison.pairs.values());
        int count =
                (int) pairs.stream().map(pair -> pair.expected.ref()).distinct().count();
        ContentErrors found = new ContentErrors(count, List.of(), List.copyOf(comparison.differences));
        if (expectedTextures.isEmpty() || actualTextures.isEmpty()) {
            return found;
        }
        return found.and(BakedImages.compare(
                comparison.expected, expectedTextures, comparison.actual, actualTextures, pairs, comparison::slackOf));
    }

    private double slackOf(ImagePair pair) {
        return PAINT_SLACK
                + (!changingTints.contains(pair.expected.ref()) ? 0 : shaded ? SHADE_SLACK : COLOR_RANGE_SLACK);
    }

    private void play(Take take) {
        Sampler first = take.sampler(poses.expected());
        Sampler second = take.sampler(poses.actual());
        Animation wanted = take.animationIn(expected);
        Animation got = take.animationIn(actual);
        for (double seconds : poses.times(take)) {
            Pose one = first.at(wanted, seconds);
            Pose other = second.at(got, seconds);
            expectedVisibility.watch(one);
            actualVisibility.watch(other);
            for (int slot = 0; slot < partners.length; slot++) {
                if (partners[slot] >= 0
                        && one.attachment(slot) instanceof Attachment.Textured
                        && other.attachment(partners[slot]) instanceof Attachment.Textured) {
                    compareSlot(one, slot, other, partners[slot]);
                }
            }
        }
    }

    private void compareSlot(Pose one, int slot, Pose other, int otherSlot) {
        AttachmentRef wanted = Objects.requireNonNull(one.attachmentRef(slot));
        AttachmentRef got = Objects.requireNonNull(other.attachmentRef(otherSlot));
        played.add(wanted);
        one.tint(slot, wantedTint);
        other.tint(otherSlot, gotTint);
        // What is hidden on one side alone is a difference of poses.
        if (Math.min(wantedTint[ImagePair.ALPHA], gotTint[ImagePair.ALPHA]) <= 0
                || !expectedVisibility.draws(one, slot)) {
            return;
        }
        pair(new Shown(wanted, one.frame(slot)), new Shown(got, other.frame(otherSlot)))
                .add(wantedTint, gotTint);
        // The tint changes on whichever side is the source.
        float[] tints = Arrays.copyOf(wantedTint, 2 * ImagePair.CHANNELS);
        System.arraycopy(gotTint, 0, tints, ImagePair.CHANNELS, ImagePair.CHANNELS);
        if (!shaded) {
            tints[ImagePair.ALPHA] = 1;
            tints[ImagePair.CHANNELS + ImagePair.ALPHA] = 1;
        }
        if (!Arrays.equals(firstTints.computeIfAbsent(wanted, unused -> tints), tints)) {
            changingTints.add(wanted);
        }
        Blend blend = expected.slots().get(slot).blend();
        Blend otherBlend = actual.slots().get(otherSlot).blend();
        if (blend != otherBlend) {
            differences.add(Difference.changed(
                    nameOf(expected, slot), "blends as " + Words.id(otherBlend) + ", not " + Words.id(blend)));
        }
    }

    private ImagePair pair(Shown wanted, Shown got) {
        return pairs.computeIfAbsent(List.of(wanted, got), key -> new ImagePair(wanted, got));
    }

    private void compareMasks() {
        Set<String> wanted = maskingSlots(expected, expectedVisibility);
        Set<String> got = maskingSlots(actual, actualVisibility);
        wanted.stream().filter(mask -> !got.contains(mask)).forEach(mask -> differences.add(Difference.missing(mask)));
        got.stream().filter(mask -> !wanted.contains(mask)).forEach(mask -> differences.add(Difference.extra(mask)));
    }

    private static Set<String> maskingSlots(Rig rig, Visibility visibility) {
        Set<String> masks = new LinkedHashSet<>();
        for (int slot = 0; slot < rig.slots().size(); slot++) {
            if (visibility.masks(slot)) {
                masks.add("the mask of " + nameOf(rig, slot));
            }
        }
        return masks;
    }

    private static String nameOf(Rig rig, int slot) {
        return "slot \"" + rig.slots().get(slot).name() + "\"";
    }

    /** As if game code equipped each at the start of a take. */
    private void compareUnshown(Take take, double tolerance) {
        Pose one = take.sampler(poses.expected()).at(take.animationIn(expected), 0);
        Pose other = take.sampler(poses.actual()).at(take.animationIn(actual), 0);
        Map<List<String>, AttachmentRef> equippable = equippable(actual, take);
        equippable(expected, take).forEach((key, ref) -> {
            Skin.Entry entry = expected.entry(ref);
            Slot slot = expected.slots().get(entry.slot());
            // A baker numbers with "#" the attachments that it generates.
            if (!(entry.attachment() instanceof Attachment.Textured textured)
                    || entry.key().contains("#")
                    || !one.isActive(slot.bone())
                    || !played.add(ref)) {
                return;
            }
            String part = AttachmentShapes.nameOf(expected, expected.skins().get(ref.skin()), entry);
            AttachmentRef partner = equippable.get(key);
            if (partner == null || !(actual.entry(partner).attachment() instanceof Attachment.Textured baked)) {
                differences.add(Difference.missing(part));
                return;
            }
            double gap = AttachmentShapes.farthestApart(
                    AttachmentShapes.worldVertices(expected, entry, bone -> AttachmentShapes.worldOf(one, bone)),
                    AttachmentShapes.worldVertices(
                            actual, actual.entry(partner), bone -> AttachmentShapes.worldOf(other, bone)));
            if (gap > tolerance) {
                differences.add(
                        Difference.changed(part, "has a vertex that is off by " + PoseErrors.format(gap) + " units"));
            }
            pair(new Shown(ref, 0), new Shown(partner, 0))
                    .add(
                            opaqueTint(slot, textured),
                            opaqueTint(actual.slots().get(actual.entry(partner).slot()), baked));
        });
    }

    /** By slot name and key: the default skin's attachments, and over them those of the take's skins. */
    private static Map<List<String>, AttachmentRef> equippable(Rig rig, Take take) {
        List<String> worn = new ArrayList<>(List.of(Skin.DEFAULT));
        worn.addAll(take.skins());
        List<String> names = rig.skins().stream().map(Skin::name).toList();
        Map<List<String>, AttachmentRef> refs = new LinkedHashMap<>();
        for (String name : worn) {
            int skin = names.indexOf(name);
            for (int entry = 0;
                    skin >= 0 && entry < rig.skins().get(skin).entries().size();
                    entry++) {
                AttachmentRef ref = new AttachmentRef(skin, entry);
                refs.put(AttachmentComparison.keyOf(rig, rig.entry(ref)), ref);
            }
        }
        return refs;
    }

    /** That of the setup pose. Opacity is left out, since a baker may keep it in the slot's keys. */
    private static float[] opaqueTint(Slot slot, Attachment.Textured attachment) {
        Color light = slot.color();
        Color own = attachment.picture().color();
        Color dark = Objects.requireNonNullElse(slot.dark(), Color.ofRgba(0xff));
        return new float[] {
            light.red() * own.red(),
            light.green() * own.green(),
            light.blue() * own.blue(),
            1,
            dark.red(),
            dark.green(),
            dark.blue()
        };
    }
}
