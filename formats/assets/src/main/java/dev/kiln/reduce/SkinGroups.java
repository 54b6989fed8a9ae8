package dev.kiln.reduce;

import dev.kiln.compare.PoseComparison.Take;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Vertices;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the skins that can be compared in one pass, since wearing them together changes nothing about any of them. */
final class SkinGroups {
    private final Rig rig;
    private final BitSet pathSlots = new BitSet();
    /** The bones that move others by being active: through a constraint, a path or a child that is always active. */
    private final BitSet influential = new BitSet();

    private record Group(List<Take> takes, BitSet slots) {}

    private SkinGroups(Rig rig) {
        this.rig = rig;
        for (Constraint constraint : rig.constraints()) {
            BoneSets.addUsedBy(constraint, influential);
            if (constraint instanceof Constraint.FollowPath path) {
                pathSlots.set(path.slot());
                influential.set(rig.slots().get(path.slot()).bone());
            }
        }
        rig.skins().stream()
                .flatMap(skin -> skin.entries().stream())
                .filter(entry -> pathSlots.get(entry.slot()))
                .forEach(entry -> weightedTo(entry).forEach(influential::set));
        IntStream.range(0, rig.bones().size())
                .filter(bone -> !rig.bones().get(bone).skinRequired())
                .forEach(influential::set);
        BoneSets.addAncestors(rig, influential);
    }

    /** Takes that each wear one skin or none, in groups whose skins move the bones alike and share no slot. */
    static List<List<Take>> of(Rig rig, List<Take> takes) {
        SkinGroups finder = new SkinGroups(rig);
        List<List<Take>> groups = new ArrayList<>();
        Map<List<Object>, List<Group>> byMotion = new HashMap<>();
        for (Take take : takes) {
            Skin skin = take.skins().isEmpty()
                    ? null
                    : rig.skin(take.skins().get(0)).orElseThrow();
            List<Object> motion = skin == null ? null : finder.motionOf(skin);
            if (skin == null || motion == null) {
                groups.add(List.of(take));
                continue;
            }
            BitSet slots = new BitSet();
            skin.entries().forEach(entry -> slots.set(entry.slot()));
            List<Group> alike = byMotion.computeIfAbsent(motion, unused -> new ArrayList<>());
            Group group = alike.stream()
                    .filter(it -> !it.slots().intersects(slots))
                    .findFirst()
                    .orElse(null);
            if (group == null) {
                group = new Group(new ArrayList<>(), new BitSet());
                alike.add(group);
                groups.add(group.takes());
            }
            group.takes().add(take);
            group.slots().or(slots);
        }
        return groups;
    }

    /** Equal for skins that can be worn together. One that needs bones which it leaves inactive goes only with
     * those that turn on the very same bones. Null if it has a path. */
    private @Nullable List<Object> motionOf(Skin skin) {
        BitSet active = new BitSet();
        skin.bones().stream().forEach(active::set);
        BoneSets.addAncestors(rig, active);
        IntStream.range(0, rig.bones().size())
                .filter(bone -> !rig.bones().get(bone).skinRequired())
                .forEach(active::set);
        boolean whole = Stream.concat(Stream.of(skin), rig.skin(Skin.DEFAULT).stream())
                .flatMap(it -> it.entries().stream())
                .allMatch(it -> active.get(rig.slots().get(it.slot()).bone())
                        && weightedTo(it).allMatch(active::get));
        boolean paths = skin.entries().stream().anyMatch(it -> pathSlots.get(it.slot()));
        if (whole) {
            active.and(influential);
        }
        return paths ? null : List.of(skin.constraints(), active, whole);
    }

    private IntStream weightedTo(Skin.Entry entry) {
        Vertices vertices = rig.verticesOf(entry.attachment());
        return vertices == null ? IntStream.empty() : vertices.bones().stream();
    }
}
