package dev.kiln.pose;

import dev.kiln.rig.Animation;
import dev.kiln.rig.Event;
import dev.kiln.rig.Rig;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Plays animations on one instance of a rig: on tracks, where a higher one covers the lower ones in what it keys, each
 * with a queue and crossfades. Use it from one thread. An unknown name is an {@link IllegalArgumentException}.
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

    /** In the default skin and the setup pose. */
    public Player(CompiledRig compiled) {
        this.compiled = compiled;
        pose = new Pose(compiled);
        pose.setSkins(List.of());
        mixer = new Mixer(pose);
    }

    /** Puts these skins over the default one; where they have the same key, the last wins. */
    public void setSkins(String... names) {
        Rig rig = compiled.rig();
        pose.setSkins(Arrays.stream(names)
                .map(name -> rig.skin(name).orElseThrow(() -> unknown("skin", name)))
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
        pose.solve(seconds);
        events.dispatch(listener);
        return pose;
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
        return compiled.rig().animation(name).orElseThrow(() -> unknown("animation", name));
    }

    private static IllegalArgumentException unknown(String kind, String name) {
        return new IllegalArgumentException("The rig has no " + kind + " \"" + name + "\"");
    }
}
