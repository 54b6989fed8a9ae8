package dev.kiln.diff;

import dev.kiln.compare.PoseComparison.Take;
import dev.kiln.pose.CompiledRig;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Skin;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the skin, animation and time in which a change to a part can be seen. */
final class ChangeViewFinder {
    private final RigOutline before;
    private final RigOutline after;
    private final Movement movement;
    private @Nullable ChangeView largest;

    ChangeViewFinder(RigOutline before, RigOutline after, Movement movement) {
        this.before = before;
        this.after = after;
        this.movement = movement;
    }

    ChangeView of(PartName name) {
        RigOutline own = after.parts.containsKey(name) ? after : before;
        return switch (name.kind()) {
            case ANIMATION -> view(null, name, 0);
            case SKIN -> view(name, null, 0);
            case BONE, CONSTRAINT -> largestDifference();
            case SLOT ->
                own.parts.keySet().stream()
                        .filter(it -> it.isEntry() && it.scope().get(1).scope().contains(name))
                        .findFirst()
                        .map(entry ->
                                firstUse(entry.scope().get(0), entry.scope().get(1), own))
                        .orElseGet(() -> view(null, null, 0));
            default ->
                name.isEntry() ? firstUse(name.scope().get(0), name.scope().get(1), own) : firstUse(null, name, own);
        };
    }

    ChangeView at(PartName animation, Movement.Peak peak) {
        return view(peak.skin() < 0 ? null : after.names.skins.get(peak.skin()), animation, peak.seconds());
    }

    /** The moment of any animation at which the two rigs lie furthest apart. */
    ChangeView largestDifference() {
        if (largest == null) {
            largest = view(null, null, 0);
            CompiledRig oldRig = CompiledRig.of(before.names.rig);
            double most = 0;
            for (PartName name : after.names.animations) {
                Animation old = animation(before, name);
                Animation fresh = animation(after, name);
                Movement.Peak peak = old == null || fresh == null ? null : movement.ofRigs(oldRig, old, fresh);
                if (peak != null && peak.units() > most) {
                    most = peak.units();
                    largest = at(name, peak);
                }
            }
        }
        return largest;
    }

    private static @Nullable Animation animation(RigOutline outline, PartName name) {
        PartTraits part = outline.parts.get(name);
        return part == null ? null : (Animation) part.source;
    }

    /** The setup pose if that shows the attachment key, or else the first key that shows or fires the part. */
    private ChangeView firstUse(@Nullable PartName skin, PartName used, RigOutline own) {
        PartTraits slot = used.isKey() ? own.parts.get(used.scope().get(0)) : null;
        if (slot == null || slot.traits.values().stream().noneMatch(trait -> mentions(trait, used))) {
            for (PartTraits animation : animationsThatKey(used, own)) {
                for (Trait trait : animation.traits.values()) {
                    for (KeySteps.Step step :
                            trait instanceof KeySteps keys ? keys.steps() : List.<KeySteps.Step>of()) {
                        if (mentions(step.value(), used)) {
                            return view(skin, animation.name, step.seconds());
                        }
                    }
                }
            }
        }
        return view(skin, null, 0);
    }

    static List<PartTraits> animationsThatKey(PartName name, RigOutline outline) {
        return outline.names.animations.stream()
                .map(animation -> Objects.requireNonNull(outline.parts.get(animation)))
                .filter(animation -> animation.traits.entrySet().stream()
                        .anyMatch(it -> name.equals(it.getKey().target())
                                || it.getValue() instanceof KeySteps keys
                                        && keys.steps().stream().anyMatch(step -> mentions(step.value(), name))))
                .toList();
    }

    private static boolean mentions(Trait trait, PartName name) {
        return trait.followsFrom(new KnownCauses(Set.of(name), Set.of()));
    }

    private ChangeView view(@Nullable PartName skin, @Nullable PartName animation, double seconds) {
        return new ChangeView(take(before, skin, animation), take(after, skin, animation), seconds);
    }

    private static @Nullable Take take(RigOutline outline, @Nullable PartName skin, @Nullable PartName animation) {
        PartTraits worn = outline.parts.get(skin);
        PartTraits played = outline.parts.get(animation);
        if (animation != null && played == null) {
            return null;
        }
        boolean named = worn != null && !worn.ownName.equals(Skin.DEFAULT);
        return new Take(
                worn != null && named ? List.of(worn.ownName) : List.of(), played == null ? null : played.ownName);
    }
}
