package dev.kiln.pose;

import dev.kiln.rig.Animation;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Inherit;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Slot;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A rig made ready for posing. Make one for each rig: any number of instances and threads can share it. */
public final class CompiledRig {
    final StateLayout layout;

    final CompiledAttachments attachments;
    final int[] slotBones;
    final int[] setupKeys;
    final int[] setupOrder;
    final Constraint.IkFlags[] setupIkFlags;
    final Inherit[] setupInherits;

    private final Rig rig;
    private final Map<String, Integer> boneIndexes;
    private final Map<String, Integer> slotIndexes;
    private final Map<String, Integer> ikTargets = new HashMap<>();
    private final IdentityHashMap<Animation, Integer> animationNumbers = new IdentityHashMap<>();

    /** Each is compiled when it is first played. Threads may race to do so: all its fields are final. */
    private final @Nullable CompiledAnimation[] clips;

    private CompiledRig(Rig rig) {
        this.rig = rig;
        layout = new StateLayout(rig);

        attachments = new CompiledAttachments(rig);
        int slotCount = rig.slots().size();
        slotBones = new int[slotCount];
        setupKeys = new int[slotCount];
        setupOrder = new int[slotCount];
        for (int slot = 0; slot < slotCount; slot++) {
            slotBones[slot] = rig.slots().get(slot).bone();
            setupKeys[slot] = attachments.keyNumber(slot, rig.slots().get(slot).attachment());
            setupOrder[slot] = slot;
        }
        setupInherits = rig.bones().stream().map(Bone::inherit).toArray(Inherit[]::new);
        setupIkFlags = rig.constraints().stream()
                .map(it -> it instanceof Constraint.Ik ik ? ik.flags() : null)
                .toArray(Constraint.IkFlags[]::new);
        rig.animations().forEach(animation -> animationNumbers.put(animation, animationNumbers.size()));

        boneIndexes = indexesByName(rig.bones(), Bone::name);
        slotIndexes = indexesByName(rig.slots(), Slot::name);
        for (Constraint constraint : rig.constraints()) {
            if (constraint instanceof Constraint.Ik ik) {
                ikTargets.putIfAbsent(ik.name(), ik.target());
            }
        }
        clips = new CompiledAnimation[rig.animations().size()];
    }

    private static <T> Map<String, Integer> indexesByName(List<T> parts, Function<T, String> name) {
        Map<String, Integer> indexes = new HashMap<>();
        for (int i = 0; i < parts.size(); i++) {
            indexes.putIfAbsent(name.apply(parts.get(i)), i);
        }
        return indexes;
    }

    /** The rig must be sound, as every opened one is. */
    public static CompiledRig of(Rig rig) {
        return new CompiledRig(rig);
    }

    public Rig rig() {
        return rig;
    }

    /** A new instance, in the default skin and the setup pose. */
    public Player createPlayer() {
        return new Player(this);
    }

    /** Throws an {@link IllegalArgumentException} for an unknown name. */
    public int boneIndex(String name) {
        return require(boneIndexes.get(name), "bone", name);
    }

    /** Throws an {@link IllegalArgumentException} for an unknown name. */
    public int slotIndex(String name) {
        return require(slotIndexes.get(name), "slot", name);
    }

    int ikTarget(String constraint) {
        return require(ikTargets.get(constraint), "IK constraint", constraint);
    }

    /** For what was looked up by a name that the caller gave. */
    static <T> T require(@Nullable T found, String kind, String name) {
        if (found == null) {
            throw new IllegalArgumentException("The rig has no " + kind + " \"" + name + "\"");
        }
        return found;
    }

    /** The most vertices that one attachment has: twice this is enough for {@link Pose#worldVertices}. */
    public int mostVertices() {
        return attachments.mostPoints;
    }

    /** An animation that is not the rig's own is compiled anew on each call. */
    CompiledAnimation clip(Animation animation) {
        Integer number = animationNumbers.get(animation);
        if (number == null) {
            return new CompiledAnimation(animation, this);
        }
        CompiledAnimation clip = clips[number];
        if (clip == null) {
            clip = new CompiledAnimation(animation, this);
            clips[number] = clip;
        }
        return clip;
    }
}
