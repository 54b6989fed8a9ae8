package dev.kiln.check;

import dev.kiln.diagnostic.Words;
import dev.kiln.io.Decimals;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Skin;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which pose is meant. A null animation is the setup pose. */
record SurveyedPose(List<Skin> skins, @Nullable Animation animation, double seconds) {
    /** Such as {@code animation "run" at 0.5 s in skin "red"}. */
    String describe() {
        String time = animation == null
                ? "setup pose"
                : "animation " + Words.quoted(animation.name()) + " at " + Decimals.format(seconds, 3) + " s";
        return describe(skins).isEmpty() ? time : time + " in " + describe(skins);
    }

    /** Empty for the default skin. */
    static String describe(List<Skin> skins) {
        return skins.stream()
                .filter(skin -> !skin.name().equals(Skin.DEFAULT))
                .map(skin -> "skin " + Words.quoted(skin.name()))
                .collect(Collectors.joining(", "));
    }
}
