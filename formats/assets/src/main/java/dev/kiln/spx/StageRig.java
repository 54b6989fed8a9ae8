package dev.kiln.spx;

import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.io.Limit;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Key;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.UniqueNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Puts sprites and backdrops into one rig: a bone and a slot for each, back to front in the order of adding. */
final class StageRig {
    private static final int FACING_RIGHT = 90;
    /** A mirrored sprite flips at every half turn, and this many are keyed at most. */
    private static final int MOST_FLIPS = 1000;

    private final Places places;
    private final List<Bone> bones = new ArrayList<>();
    private final List<Slot> slots = new ArrayList<>();
    private final List<Skin.Entry> entries = new ArrayList<>();
    private final Map<String, Event> events = new LinkedHashMap<>();
    private final List<Animation> animations = new ArrayList<>();
    private final UniqueNames names = new UniqueNames();
    private long keyCount;

    /**
     * With a fixed bone that all the others hang from if {@code withStageBone}; else the first sprite's is the root.
     */
    StageRig(boolean withStageBone, Places places) {
        this.places = places;
        if (withStageBone) {
            bones.add(new Bone(names.unique("stage"), -1, Bone.Local.IDENTITY));
        }
    }

    /** A picture that never moves, at a size and around a centre. */
    void addBackdrop(Costume backdrop, double x, double y, double width, double height) {
        Limit.COUNT.check(slots.size(), backdrop.where());
        Picture picture = new Picture(backdrop.region().name());
        Attachment quad = new Attachment.Quad(
                backdrop.name(), picture, (float) x, (float) y, 0, 1, 1, (float) width, (float) height);
        entries.add(new Skin.Entry(slots.size(), picture.path(), places.put(quad, backdrop.where())));
        slots.add(new Slot(names.unique("backdrop"), 0, picture.path()));
    }

    /** {@code prefixed} puts the sprite's name before those of its animations. */
    void addSprite(SpxSprite sprite, InitialState initial, boolean prefixed) {
        Limit.COUNT.check(slots.size(), sprite.where());
        String name = names.unique(sprite.name());
        int bone = bones.size();
        int slot = slots.size();
        float size = (float) initial.size();
        float rotation = initial.style() == InitialState.Style.NORMAL ? (float) (FACING_RIGHT - initial.heading()) : 0;
        Bone.Local local = new Bone.Local(
                (float) initial.x(), (float) initial.y(), rotation, initial.isMirrored(0) ? -size : size, size, 0, 0);
        bones.add(places.put(new Bone(name, bone == 0 ? -1 : 0, local), sprite.where()));

        List<Costume> costumes = sprite.costumes();
        countKeys(costumes.size(), sprite.where());
        for (Costume costume : costumes) {
            Attachment quad = places.put(quad(costume, sprite, initial), costume.where());
            entries.add(new Skin.Entry(slot, costume.region().name(), quad));
        }
        int first = initial.costume() >= 0 && initial.costume() < costumes.size() ? initial.costume() : 0;
        String shown = initial.visible() ? costumes.get(first).region().name() : null;
        slots.add(places.put(new Slot(name, bone, shown), sprite.where()));

        for (Motion motion : sprite.motions()) {
            countKeys(motion.costumes().size(), motion.where());
            List<Timeline> timelines = new ArrayList<>();
            // A hidden sprite is shown for its own animations, as the game would have to.
            Ints frames = motion.costumes().isEmpty() && !initial.visible() ? Ints.of(first) : motion.costumes();
            addCostumes(timelines, slot, frames, costumes, motion);
            addMovement(timelines, bone, initial, motion.movement(), motion.fps());
            if (!motion.sound().isEmpty()) {
                Event event = events.computeIfAbsent(motion.sound(), Event::new);
                timelines.add(new Timeline.Events(List.of(new Timeline.EventKey(0, event))));
            }
            String title = prefixed ? name + "/" + motion.name() : motion.name();
            float rate = motion.movement().continuous() ? 0 : (float) motion.fps();
            animations.add(
                    places.put(new Animation(title, (float) motion.duration(), rate, timelines), motion.where()));
        }
    }

    private void countKeys(int keys, Location where) {
        keyCount += keys;
        Limit.KEYS.check(keyCount, where);
    }

    private static Attachment quad(Costume costume, SpxSprite sprite, InitialState initial) {
        Region region = costume.region();
        double resolution = costume.resolution();
        // From the sprite's position to the middle of the picture, with y up.
        double across = (region.width() / 2.0 - costume.centreX()) / resolution - sprite.pivotX();
        double up = (costume.centreY() - region.height() / 2.0) / resolution - sprite.pivotY();
        double degrees = initial.style() == InitialState.Style.NORMAL ? -costume.faceRight() : 0;
        double cos = StrictMath.cos(Math.toRadians(degrees));
        double sin = StrictMath.sin(Math.toRadians(degrees));
        return new Attachment.Quad(
                costume.name(),
                new Picture(region.name()),
                snapToZero(across * cos - up * sin),
                snapToZero(across * sin + up * cos),
                snapToZero(degrees),
                1,
                1,
                (float) (region.width() / resolution),
                (float) (region.height() / resolution));
    }

    /** Rounds to 0 the error in the sine of a right angle, and a negative zero. */
    private static float snapToZero(double value) {
        return Math.abs(value) < 1e-9 ? 0 : (float) value;
    }

    private static void addCostumes(
            List<Timeline> timelines, int slot, Ints frames, List<Costume> costumes, Motion motion) {
        List<Timeline.AttachmentKey> keys = new ArrayList<>();
        for (int frame = 0; frame < frames.size(); frame++) {
            if (frame == 0 || frames.get(frame) != frames.get(frame - 1)) {
                float seconds = Math.min(Animation.timeOfFrame(frame, (float) motion.fps()), (float) motion.duration());
                keys.add(new Timeline.AttachmentKey(
                        seconds, costumes.get(frames.get(frame)).region().name()));
            }
        }
        if (!keys.isEmpty()) {
            timelines.add(new Timeline.Attachments(slot, keys));
        }
    }

    private static void addMovement(
            List<Timeline> timelines, int bone, InitialState initial, Motion.Movement move, double fps) {
        float arrival = (float) move.arrival();
        if (move.travel() != 0) {
            double heading = Math.toRadians(initial.heading());
            Floats end = Floats.of(
                    snapToZero(move.travel() * StrictMath.sin(heading)),
                    snapToZero(move.travel() * StrictMath.cos(heading)));
            timelines.add(new Timeline.Values(
                    Property.TRANSLATE,
                    bone,
                    List.of(new Key(0, Floats.of(0, 0), Curve.LINEAR), new Key(arrival, end, Curve.LINEAR))));
        }
        if (move.turn() != 0 && initial.style() == InitialState.Style.NORMAL) {
            // Steps of a quarter turn at most, so that no format takes the short way round.
            int steps = (int) Math.min(MOST_FLIPS, Math.ceil(Math.abs(move.turn()) / FACING_RIGHT));
            List<Key> keys = IntStream.rangeClosed(0, steps)
                    .mapToObj(i -> new Key(
                            (float) (move.arrival() * i / steps),
                            Floats.of(snapToZero(-move.turn() * i / steps)),
                            Curve.LINEAR))
                    .toList();
            timelines.add(new Timeline.Values(Property.ROTATE, bone, keys));
        }
        if (move.turn() != 0 && initial.style() == InitialState.Style.LEFT_RIGHT) {
            addFlips(timelines, bone, initial, move, fps);
        }
    }

    /** Looks at each frame of the turn, or at each degree of one that is continuous. */
    private static void addFlips(
            List<Timeline> timelines, int bone, InitialState initial, Motion.Movement move, double fps) {
        double wanted = move.continuous() ? Math.ceil(Math.abs(move.turn())) : move.arrival() * fps;
        int steps = (int) Math.min(Limit.FRAMES.most(), Math.round(wanted));
        List<Key> keys = new ArrayList<>();
        boolean mirrored = initial.isMirrored(0);
        for (int step = 1; step <= steps && keys.size() < MOST_FLIPS; step++) {
            if (initial.isMirrored(move.turn() * step / steps) != mirrored) {
                mirrored = !mirrored;
                float seconds = move.continuous()
                        ? (float) (move.arrival() * step / steps)
                        : Animation.timeOfFrame(step, (float) fps);
                keys.add(new Key(seconds, Floats.of(mirrored == initial.isMirrored(0) ? 1 : -1), Curve.STEPPED));
            }
        }
        if (!keys.isEmpty()) {
            Key last = keys.remove(keys.size() - 1);
            keys.add(new Key(last.seconds(), last.values(), Curve.LINEAR));
            timelines.add(new Timeline.Values(Property.SCALE_X, bone, keys));
        }
    }

    Rig build() {
        List<Skin> skins = List.of(new Skin(Skin.DEFAULT, entries));
        return new Rig(new Origin("spx", ""), bones, slots, skins, List.copyOf(events.values()), animations);
    }
}
