package dev.kiln.rig;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rule that moves bones after the keys are applied. A mix is its strength, where 0 is off and 1 is full. */
public sealed interface Constraint {
    String name();

    /** Whether it runs only in a skin that lists it. */
    boolean skinRequired();

    /** Points one bone, or a parent and its child, at a target bone. */
    record Ik(
            String name,
            boolean skinRequired,
            Ints bones,
            int target,
            float mix,
            float softness,
            IkFlags flags,
            ScaleYMode scaleY)
            implements Constraint {}

    /** The switches of an IK constraint that keys can change. */
    record IkFlags(boolean bendPositive, boolean compress, boolean stretch) {}

    /** What happens to a bone's thickness when a constraint changes its length. */
    enum ScaleYMode {
        NONE,
        UNIFORM,
        VOLUME
    }

    /** One part of a bone's transform. Lists of six offsets or mixes are in this order. */
    enum Part {
        ROTATE,
        X,
        Y,
        SCALE_X,
        SCALE_Y,
        SHEAR_Y
    }

    /** Moves each part of its bones towards the same part of the source bone, or if relative, by it. */
    record Transform(
            String name,
            boolean skinRequired,
            Ints bones,
            int source,
            boolean local,
            boolean relative,
            Floats offsets,
            Floats mixes)
            implements Constraint {}

    /** Drives any parts of its bones from any parts of the source bone. */
    record Mapping(
            String name,
            boolean skinRequired,
            Ints bones,
            int source,
            boolean localSource,
            boolean localTarget,
            boolean additive,
            boolean clamp,
            Floats offsets,
            Floats mixes,
            List<From> properties)
            implements Constraint {
        public Mapping {
            properties = List.copyOf(properties);
        }

        /** A part that is read, and those that it drives in turn. */
        public record From(Part part, float offset, List<To> targets) {
            public From {
                targets = List.copyOf(targets);
            }
        }

        /** Gets offset + (reading - the source's offset) · scale, held between offset and max if clamped. */
        public record To(Part part, float offset, float max, float scale) {}
    }

    /** Lays bones along the spline that a slot shows. Percentages are fractions. */
    record FollowPath(
            String name,
            boolean skinRequired,
            Ints bones,
            int slot,
            PositionMode positionMode,
            SpacingMode spacingMode,
            RotateMode rotateMode,
            float rotation,
            float position,
            float spacing,
            float mixRotate,
            float mixX,
            float mixY)
            implements Constraint {

        /** The unit of the position. */
        public enum PositionMode {
            FIXED,
            PERCENT
        }

        /** How the gap between two bones is measured. */
        public enum SpacingMode {
            LENGTH,
            FIXED,
            PERCENT,
            PROPORTIONAL
        }

        /** Whether a bone points along the path, at the next bone, or is also stretched to reach it. */
        public enum RotateMode {
            TANGENT,
            CHAIN,
            CHAIN_SCALE
        }
    }

    /**
     * Lets a bone lag and swing on a spring.
     *
     * @param x with y, rotate, scaleX and shearX: how much of the effect goes to that part
     * @param limit the fastest movement that is felt, in units a second
     * @param fps steps of the simulation a second
     * @param settings a value for each {@link Setting}, in order
     * @param globalSettings bit n is set if setting n obeys the timelines that name no constraint
     */
    record Physics(
            String name,
            boolean skinRequired,
            int bone,
            float x,
            float y,
            float rotate,
            float scaleX,
            float shearX,
            ScaleYMode scaleY,
            float limit,
            int fps,
            Floats settings,
            int globalSettings)
            implements Constraint {

        /** What keys can change. */
        public enum Setting {
            INERTIA,
            STRENGTH,
            DAMPING,
            MASS,
            WIND,
            GRAVITY,
            MIX
        }
    }

    /** Applies an animation on top of the pose, at {@code time} or at a time that a bone drives. */
    record Slider(
            String name,
            boolean skinRequired,
            int animation,
            float mix,
            boolean additive,
            boolean loop,
            float time,
            @Nullable Driver driver)
            implements Constraint {

        /** The time is to + (the bone's part - from) · scale. */
        public record Driver(int bone, Part part, boolean local, float from, float to, float scale) {}
    }
}
