package dev.kiln.compact;

import dev.kiln.rig.Animation;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.util.List;

/**
 * What a {@code .kiln} holds. It is stored apart from the rig, so that it can be listed without decoding that.
 *
 * @param origin the file that it was converted from
 * @param skins their names
 */
public record KilnContents(
        Origin origin, int bones, int slots, int constraints, List<String> skins, List<Clip> animations) {
    public KilnContents {
        skins = List.copyOf(skins);
        animations = List.copyOf(animations);
    }

    /** An animation without its keys. See {@link Animation}. */
    public record Clip(String name, float duration, float frameRate) {}

    static KilnContents of(Rig rig) {
        return new KilnContents(
                rig.origin(),
                rig.bones().size(),
                rig.slots().size(),
                rig.constraints().size(),
                rig.skins().stream().map(Skin::name).toList(),
                rig.animations().stream()
                        .map(it -> new Clip(it.name(), it.duration(), it.frameRate()))
                        .toList());
    }
}
