package dev.kiln.pose;

import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Event;
import dev.kiln.rig.Rig;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Plays animations on one instance of a rig: on tracks, where a higher one covers the lower ones in what it keys, each
 * with a queue and crossfades. Use it from one thread.
 *
 * <p>What a game sets takes effect with the next {@link #update}, and lasts until it is set again or released. What it
 * reads is the latest update's. Coordinates are the world's, with y up. An unknown name, or a number that is not
 * finite, is an {@link IllegalArgumentException}.
 */
public final class Player {

    /** Called at the end of each update, track by track. It may call the player, but not update it. */
    public interface Listener {
        default void start(Playback playback) {}

        /** A pass through the animation is over: each loop, and each way of a ping-pong. */
        default void complete(Playback playback) {}

        /** It has faded out, and is no longer part of the pose. */
        default void end(Playback playback) {}

        /** An event key or a label was reached. What is fading out fires none. */
        default void event(Playback playback, Event event) {}
    }

    private final CompiledRig compiled;
    private final Pose pose;
    private final List<Track> tracks = new ArrayList<>();
    private final EventQueue events = new EventQueue();
    private final Map<String, Map<String, Double>> mixOfPair = new HashMap<>();
    private double defaultMix;
    private Listener listener = new Listener() {};
    private final Mixer mixer;
    private final Overrides overrides;
    private final PoseQueries queries;

    /** In the default skin and the setup pose. */
    public Player(CompiledRig compiled) {
        this.compiled = compiled;
        pose = new Pose(compiled);
        pose.setSkins(List.of());
        mixer = new Mixer(pose);
        overrides = new Overrides(pose);
        queries = new PoseQueries(pose);
        pose.state.toSetup();
        pose.solve(0);
        pose.resetPhysics();
    }

    /** Puts these skins over the default one; where they have the same key, the last wins. */
    public void setSkins(String... names) {
        Rig rig = compiled.rig();
        pose.setSkins(Arrays.stream(names)
                .map(name -> CompiledRig.require(rig.skin(name).orElse(null), "skin", name))
                .toList());
    }

    /** Seconds of crossfade between two animations that have none of their own. It starts as 0. */
    public void setDefaultMix(double seconds) {
        defaultMix = Playback.requireNotNegative("mix", seconds);
    }

    /** Seconds of crossfade from one animation to another. */
    public void setMix(String from, String to, double seconds) {
        mixOfPair
                .computeIfAbsent(animation(from).name(), name -> new HashMap<>())
                .put(animation(to).name(), Playback.requireNotNegative("mix", seconds));
    }

    public void setListener(Listener newListener) {
        listener = newListener;
    }

    /** Starts an animation with the next update, fading from what the track plays, and empties the track's queue. */
    public Playback play(int track, String animation) {
        Playback playback = newPlayback(track, animation(animation));
        tracks.get(track).interruptWith(playback);
        return playback;
    }

    /** Plays an animation after what the track has. Its fade-in ends when the pass of the one before it does. */
    public Playback queue(int track, String animation) {
        Playback playback = newPlayback(track, animation(animation));
        tracks.get(track).enqueue(playback);
        return playback;
    }

    /** Fades a track out over some seconds, and empties its queue. */
    public void stop(int track, double mixSeconds) {
        Playback nothing = newPlayback(track, Playback.NOTHING).mix(mixSeconds);
        tracks.get(track).interruptWith(nothing);
    }

    /** Moves time on. The pose is this player's own, and changes on the next call. */
    public Pose update(double seconds) {
        Playback.requireNotNegative("time", seconds);
        pose.state.toSetup();
        for (int i = 0; i < tracks.size(); i++) {
            tracks.get(i).advance(seconds);
            mixer.apply(tracks.get(i).playing);
        }
        overrides.solve(seconds);
        events.dispatch(listener);
        return pose;
    }

    /** Puts the rig's origin at a point. Physics reacts to the movement; to teleport, then {@link #resetPhysics}. */
    public void setPosition(double x, double y) {
        requireFinite(x + y);
        WorldTransform placement = overrides.placement;
        if (placement.determinant() != 0) {
            movePhysics((x - placement.x) / placement.a, (y - placement.y) / placement.d);
        }
        placement.x = x;
        placement.y = y;
    }

    /** Scales about the rig's origin. A negative factor mirrors. */
    public void setScale(double x, double y) {
        requireFinite(x + y);
        overrides.placement.setAxes(x, 0, 0, y);
    }

    /** Has physics react to a movement, in the rig's own units, that the game applies itself when it draws. */
    public void movePhysics(double dx, double dy) {
        requireFinite(dx + dy);
        for (PhysicsSolver solver : pose.physics) {
            solver.motion.move(dx, dy);
        }
    }

    /** Brings all physics to rest. */
    public void resetPhysics() {
        pose.resetPhysics();
    }

    /** Holds a bone at a world point, after the keys and before the constraints. */
    public void moveBone(String bone, double x, double y) {
        pin(compiled.boneIndex(bone), x, y);
    }

    /** {@link #moveBone} for the target of an IK constraint. */
    public void moveIkTarget(String constraint, double x, double y) {
        pin(compiled.ikTarget(constraint), x, y);
    }

    private void pin(int bone, double x, double y) {
        requireFinite(x + y);
        BoneOverride override = overrides.bone(bone);
        override.pinned = true;
        override.worldX = x;
        override.worldY = y;
    }

    /** Adds to a bone's keyed position, in its parent's space. */
    public void offsetBone(String bone, double dx, double dy) {
        requireFinite(dx + dy);
        BoneOverride override = overrides.bone(compiled.boneIndex(bone));
        override.offsetX = dx;
        override.offsetY = dy;
    }

    /** Adds degrees, anticlockwise, to a bone's keyed rotation. */
    public void rotateBone(String bone, double degrees) {
        requireFinite(degrees);
        overrides.bone(compiled.boneIndex(bone)).rotation = degrees;
    }

    /** Multiplies a bone's keyed scale. */
    public void scaleBone(String bone, double x, double y) {
        requireFinite(x + y);
        BoneOverride override = overrides.bone(compiled.boneIndex(bone));
        override.scaleX = x;
        override.scaleY = y;
    }

    /** Gives a bone back to the keys. */
    public void releaseBone(String bone) {
        overrides.bone(compiled.boneIndex(bone)).release();
    }

    /** {@link #releaseBone} for the target of an IK constraint. */
    public void releaseIkTarget(String constraint) {
        overrides.bone(compiled.ikTarget(constraint)).release();
    }

    /** Shows what the skins have under a key, or nothing for null, whatever the animations key for the slot. */
    public void setAttachment(String slot, @Nullable String key) {
        int index = compiled.slotIndex(slot);
        pose.skins.startKeys[index] = key == null ? CompiledAttachments.NO_KEY : keyNumber(index, key);
        pose.skins.heldSlots[index] = true;
    }

    /** Gives a slot's attachment back to the keys. */
    public void releaseAttachment(String slot) {
        int index = compiled.slotIndex(slot);
        pose.skins.startKeys[index] = compiled.setupKeys[index];
        pose.skins.heldSlots[index] = false;
    }

    /** Multiplies the colour of every slot. Channels are from 0 to 1, and all 1 is no tint. */
    public void setTint(double red, double green, double blue, double alpha) {
        requireFinite(red + green + blue + alpha);
        overrides.setTint(-1, red, green, blue, alpha);
    }

    /** Multiplies the colour of one slot, as well as {@link #setTint}. */
    public void setSlotTint(String slot, double red, double green, double blue, double alpha) {
        requireFinite(red + green + blue + alpha);
        overrides.setTint(compiled.slotIndex(slot), red, green, blue, alpha);
    }

    /** What the latest update returned; the setup pose before the first. */
    public Pose pose() {
        return pose;
    }

    /** A bone's world transform. It is this player's own, and follows each update. */
    public WorldTransform bone(String name) {
        return pose.skeleton.all[compiled.boneIndex(name)];
    }

    /** The world transform of a point attachment, shown or not. The next call for that point reuses it. */
    public WorldTransform point(String slot, String key) {
        int index = compiled.slotIndex(slot);
        return CompiledRig.require(
                queries.point(index, keyNumber(index, key)), "point in its current skins named", key);
    }

    /** The name of what a slot shows; null for nothing. */
    public @Nullable String attachment(String slot) {
        Attachment shown = pose.attachment(compiled.slotIndex(slot));
        return shown == null ? null : shown.name();
    }

    /**
     * x, y for each vertex of the region or mesh that a slot shows, as {@link Pose#worldVertices} orders them; empty if
     * it shows neither. The next call for that attachment reuses the array.
     */
    public float[] vertices(String slot) {
        return vertices(compiled.slotIndex(slot));
    }

    /** The same for a slot's index in the rig. */
    public float[] vertices(int slot) {
        return queries.vertices(slot);
    }

    /**
     * Left, bottom, width and height of the regions and meshes that have any opacity, before clipping; all 0 if there
     * are none. The next call reuses the array.
     */
    public float[] bounds() {
        return queries.bounds();
    }

    /** The name of the frontmost bounding box that holds a point, of those that slots show; null if none does. */
    public @Nullable String hitTest(double x, double y) {
        return queries.hitTest(x, y, x, y);
    }

    /** The same for the boxes that a line segment touches, such as a bullet's path through one frame. */
    public @Nullable String hitTestSegment(double fromX, double fromY, double toX, double toY) {
        return queries.hitTest(fromX, fromY, toX, toY);
    }

    private int keyNumber(int slot, String key) {
        int number = compiled.attachments.keyNumber(slot, key);
        if (number == CompiledAttachments.NO_KEY) {
            throw new IllegalArgumentException(
                    "The slot \"" + compiled.rig().slots().get(slot).name() + "\" has no attachment \"" + key + "\"");
        }
        return number;
    }

    private Playback newPlayback(int track, Animation animation) {
        if (track < 0) {
            throw new IllegalArgumentException("Tracks count from 0, not " + track);
        }
        while (tracks.size() <= track) {
            tracks.add(new Track(pose, events, this::mixBetween));
        }
        return new Playback(
                compiled.clip(animation), track, compiled.rig().bones().size());
    }

    private double mixBetween(Animation from, Animation to) {
        Double seconds = mixOfPair.getOrDefault(from.name(), Map.of()).get(to.name());
        return seconds == null ? defaultMix : seconds;
    }

    private Animation animation(String name) {
        return CompiledRig.require(compiled.rig().animation(name).orElse(null), "animation", name);
    }

    /** Takes the sum of a call's numbers. One NaN would stay in the physics for good. */
    private static void requireFinite(double sum) {
        if (!Double.isFinite(sum)) {
            throw new IllegalArgumentException("Every number must be finite");
        }
    }
}
