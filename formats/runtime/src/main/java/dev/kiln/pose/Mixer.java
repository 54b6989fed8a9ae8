package dev.kiln.pose;

import java.util.List;

/** Lays a track over the state that the tracks below it have left. */
final class Mixer {
    private final KeyedState below;
    private final KeyedState mixed;
    private final KeyedState single;
    private final KeyedState opaque;

    Mixer(CompiledRig compiled, Pose pose) {
        below = pose.state;
        mixed = new KeyedState(compiled, pose.wardrobe);
        single = new KeyedState(compiled, pose.wardrobe);
        opaque = new KeyedState(compiled, pose.wardrobe);
    }

    /** Each playback is posed on its own over what is below, and fades in over those before it. */
    void lay(List<Playback> playing) {
        mixed.copyFrom(below);
        for (int i = 0; i < playing.size(); i++) {
            Playback playback = playing.get(i);
            poseAlone(playback);
            if (playback.age < playback.mixSeconds) {
                mixed.mixTowards(single, playback.age / playback.mixSeconds, playback.fadeTurns);
            } else {
                mixed.copyFrom(single);
            }
        }
        below.copyFrom(mixed);
    }

    private void poseAlone(Playback playback) {
        single.copyFrom(below);
        if (playback.alpha == 1) {
            playback.clip.set(single, playback.playhead().keyTime());
        } else if (playback.alpha > 0) {
            opaque.copyFrom(below);
            playback.clip.set(opaque, playback.playhead().keyTime());
            single.mixTowards(opaque, playback.alpha, playback.alphaTurns);
        }
    }
}
