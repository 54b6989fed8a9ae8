package dev.kiln.laya.sk;

import dev.kiln.Internal;
import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Vertices;
import java.util.List;
import java.util.Map;

/**
 * The content of a {@code .sk} file. Times are milliseconds.
 *
 * @param version the text after {@link #SIGNATURE}
 * @param dragonBones whether it was made from DragonBones, which changes how bones inherit and how IK is solved
 * @param yUp whether the root is drawn upside down, as art from Spine needs
 * @param attachmentNames what the attachment values of slot nodes index; if empty, they index the slot's own list
 */
@Internal
public record SkFile(
        String version,
        boolean dragonBones,
        boolean yUp,
        List<SkRegion> regions,
        List<SkBone> bones,
        List<SkIk> iks,
        List<SkTransform> transforms,
        List<SkPath> paths,
        List<String> attachmentNames,
        List<SkSlot> slots,
        List<SkSkin> skins,
        List<SkClip> clips) {
    public static final String SIGNATURE = "LAYAANIMATION:";
    public static final String BASE_VERSION = "1.6.0";
    /** The version in which events have a sound. */
    public static final String AUDIO_VERSION = "1.7.0";
    /** The rate to which LayaAir 2's player rounds time down, unless the game chooses another. */
    public static final int FRAME_RATE = 30;

    public static final int BONE_CHANNELS = 8;

    /** How the file spells text that is absent. */
    public static final String NO_TEXT = "null";

    public static boolean isAbsent(String text) {
        return text.equals(NO_TEXT) || text.equals("undefined");
    }

    /** A rectangle of a page. Offsets are from the left and bottom; from DragonBones, left and top negated. */
    public record SkRegion(
            String page,
            String name,
            float x,
            float y,
            float width,
            float height,
            float offsetX,
            float offsetY,
            float sourceWidth,
            float sourceHeight) {}

    /** The engine keeps a second copy of the rotation, which only two-bone IK reads. */
    public record SkBone(
            String name,
            int parent,
            float length,
            boolean noRotation,
            boolean noScale,
            LocalTransform setup,
            float secondRotation) {}

    public record SkIk(String name, Ints bones, int target, float bend, float mix) {}

    public record SkTransform(String name, Ints bones, int target, Mixes mixes, LocalTransform offsets) {
        public record Mixes(float rotate, float translate, float scale, float shear) {}
    }

    /** The engine finds its slot by the constraint's own name, and never reads {@code target}. */
    public record SkPath(
            String name,
            Ints bones,
            String target,
            String positionMode,
            String spacingMode,
            String rotateMode,
            float rotation,
            float position,
            float spacing,
            float translateMix) {}

    /** It starts on the attachment of that name, or if the name is absent, on the one at that index (-1: none). */
    public record SkSlot(String name, int bone, String attachment, int attachmentIndex) {}

    /** Its attachments by slot name, in file order. */
    public record SkSkin(String name, Map<String, List<SkAttachment>> slots) {}

    /**
     * Something that a slot can show.
     *
     * @param uvs over the whole page; for a region, those of its bottom left, bottom right, top right and top left
     */
    public record SkAttachment(
            String region,
            String name,
            Kind kind,
            LocalTransform placement,
            float width,
            float height,
            Vertices vertices,
            Floats uvs,
            Ints triangles,
            Floats lengths) {
        public enum Kind {
            REGION,
            MESH,
            SKINNED_MESH,
            PATH
        }
    }

    /** An animation. Its bone nodes are matched to bones by position, the others by name. */
    public record SkClip(
            String name,
            float duration,
            List<SkNode> bones,
            List<SkNode> slots,
            List<SkNode> iks,
            List<SkNode> paths,
            List<SkDeform> deforms,
            List<SkOrder> orders,
            List<SkEvent> events) {
        /** The last frame may lie on the duration. */
        public int frameCount(float rate) {
            return (int) Math.floor(duration / 1000.0 * rate + 0.01) + 1;
        }
    }

    /** The keys of one bone, slot or constraint. A path node's {@code role} says what it sets; others have 0. */
    public record SkNode(String name, int role, List<SkKey> keys) {
        public static final int POSITION = 1;
        public static final int SPACING = 2;
        public static final int MIXES = 3;
    }

    /**
     * Values, and the way to the next key.
     *
     * @param curves {@link #ALL_LINEAR} or {@link #ALL_HELD} alone, or a method and its parameters for each channel
     */
    public record SkKey(float span, Floats curves, Floats values) {
        public static final int LINEAR = 0;
        public static final int HELD = 5;
        public static final int BEZIER = 6;
        /** A part of a Bézier, which a key of another channel has cut. */
        public static final int CUT_BEZIER = 7;

        public static final int ALL_LINEAR = 254;
        public static final int ALL_HELD = 255;

        /** How many numbers a method takes, itself included; 0 if the engine has no such method for 2D. */
        public static int sizeOf(float method) {
            if (method == LINEAR || method == HELD) {
                return 1;
            }
            if (method == BEZIER) {
                return 5;
            }
            return method == CUT_BEZIER ? 9 : 0;
        }
    }

    public record SkDeform(String skin, int slot, String attachment, List<SkDeformKey> keys) {}

    /** Positions for a plain mesh, offsets for a weighted one. */
    public record SkDeformKey(boolean linear, float time, Floats vertices) {}

    public record SkOrder(float time, Ints slots) {}

    public record SkEvent(float time, Event event) {}
}
