package dev.kiln.pipeline.play;

import dev.kiln.Internal;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Player;
import dev.kiln.pose.Pose;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Skin;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Animations played once each in turn with crossfades, under looping layers. Asking in order of time is fastest;
 * an earlier time starts it again.
 */
@Internal
public final class Playlist {
    /** Mixing remembers which way each bone turns, and physics more, so both get this many updates a second. */
    private static final double UPDATES_PER_SECOND = 60;
    /** In seconds. Rounding must never leave an update short of a physics step. */
    private static final double STEP_SLACK = 1e-9;

    private final CompiledRig compiled;
    private final List<Skin> skins;
    private final List<Animation> sequence;
    private final double mixSeconds;
    private final List<Animation> layers;
    private final double layerAlpha;
    private Player player;
    private double now;

    Playlist(
            CompiledRig compiled,
            List<Skin> skins,
            List<Animation> sequence,
            double mixSeconds,
            List<Animation> layers,
            double layerAlpha) {
        this.compiled = compiled;
        this.skins = skins;
        this.sequence = sequence;
        this.mixSeconds = mixSeconds;
        this.layers = layers;
        this.layerAlpha = layerAlpha;
        player = start();
    }

    private Player start() {
        Player fresh = new Player(compiled);
        fresh.setSkins(skins.stream().map(Skin::name).toArray(String[]::new));
        fresh.setDefaultMix(mixSeconds);
        sequence.forEach(animation -> fresh.queue(0, animation.name()));
        for (int i = 0; i < layers.size(); i++) {
            fresh.play(i + 1, layers.get(i).name()).loop(true).alpha(layerAlpha);
        }
        fresh.update(0);
        now = 0;
        return fresh;
    }

    /** Seconds until the last of the sequence has faded in and played; with no sequence, the longest layer's. */
    public double duration() {
        if (sequence.isEmpty()) {
            return layers.stream().mapToDouble(Animation::duration).max().orElse(0);
        }
        double seconds = Math.max(
                sequence.size() > 1 ? mixSeconds : 0,
                sequence.get(sequence.size() - 1).duration());
        for (Animation animation : sequence.subList(0, sequence.size() - 1)) {
            seconds += Math.max(0, animation.duration() - mixSeconds);
        }
        return seconds;
    }

    /** Such as {@code idle,walk+aim}. */
    public String name() {
        return sequence.stream().map(Animation::name).collect(Collectors.joining(","))
                + layers.stream().map(layer -> "+" + layer.name()).collect(Collectors.joining());
    }

    /** The pose, which changes on the next call. */
    public Pose at(double seconds) {
        if (seconds < now) {
            player = start();
        }
        double step = 1 / UPDATES_PER_SECOND;
        for (; seconds - now > step + STEP_SLACK; now += step) {
            player.update(step + STEP_SLACK);
        }
        double rest = seconds - now;
        now = seconds;
        return player.update(rest > 0 ? rest + STEP_SLACK : 0);
    }
}
