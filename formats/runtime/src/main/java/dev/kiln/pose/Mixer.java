package dev.kiln.pose;

import java.util.List;

/** Mixes a track into the state that the tracks below it have left. */
final class Mixer {
    private final KeyedState below;
    private final KeyedState mixed;
    private final KeyedState single;
    private final KeyedState opaque;

    Mixer(Pose pose) {
        below = pose.state;
        mixed = new KeyedState(pose.compiled, pose.skins);
        single = new KeyedState(pose.compiled, pose.skins);
        opaque = new KeyedState(pose.compiled, pose.skins);
    }

    /** Each playback is posed on its own over what is below, and fades in over those before it. */
    void apply(List<Playback> playing) {
        if (playing.isEmpty()) {
            return;
        }
        Playback first = playing.get(0);
        if (playing.size() == 1 && first.alpha == 1 && !first.additive && first.age >= first.mixSeconds) {
            first.clip.set(below, first.playhead().keyTime());
            return;
        }
        mixed.copyFrom(below);
        for (int i = 0; i < playing.size(); i++) {
            Playback playback = playing.get(i);
            poseAlone(playback);
            if (playback.age < playback.mixSeconds) {
                mixed.mixTowards(single, playback.age / playback.mixSeconds, playback.fadeRotations);
            } else {
                mixed.copyFrom(single);
            }
        }
        below.copyFrom(mixed);
    }

    private void poseAlone(Playback playback) {
        single.copyFrom(below);
        if (playback.additive && playback.alpha > 0) {
            playback.clip.mix(single, playback.playhead().keyTime(), playback.alpha, true);
        } else if (playback.alpha == 1) {
            playback.clip.set(single, playback.playhead().keyTime());
        } else if (playback.alpha > 0) {
            opaque.copyFrom(below);
            playback.clip.set(opaque, playback.playhead().keyTime());
            single.mixTowards(opaque, playback.alpha, playback.alphaRotations);
        }
    }
}
