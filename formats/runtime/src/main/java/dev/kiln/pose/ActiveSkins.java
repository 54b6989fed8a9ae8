package dev.kiln.pose;

import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the chosen skins decide: the attachment behind each key, and which bones and constraints are active. */
final class ActiveSkins {
    final @Nullable CompiledAttachment[] attachmentOfKey;
    final boolean[] activeBones;
    /** Whether the skins allow each constraint. It also needs its target to be active. */
    final boolean[] allowedConstraints;

    /** The key that each slot starts a pose with: its setup key, or the one that the game has set. */
    final int[] startKeys;
    /** The slots whose key the game has set, and which attachment timelines leave alone. */
    final boolean[] heldSlots;

    private final CompiledRig compiled;

    ActiveSkins(CompiledRig compiled) {
        this.compiled = compiled;
        startKeys = compiled.setupKeys.clone();
        heldSlots = new boolean[startKeys.length];
        attachmentOfKey = new CompiledAttachment[compiled.attachments.keyCount()];
        activeBones = new boolean[compiled.rig().bones().size()];
        allowedConstraints = new boolean[compiled.rig().constraints().size()];
    }

    /** Where several skins have one key, the last wins; the default skin has what none of them does. */
    void setSkins(List<Skin> skins) {
        Rig rig = compiled.rig();
        Arrays.fill(attachmentOfKey, null);
        for (int bone = 0; bone < activeBones.length; bone++) {
            activeBones[bone] = !rig.bones().get(bone).skinRequired();
        }
        for (int constraint = 0; constraint < allowedConstraints.length; constraint++) {
            allowedConstraints[constraint] = !rig.constraints().get(constraint).skinRequired();
        }
        compiled.attachments.bySkin.getOrDefault(Skin.DEFAULT, List.of()).forEach(this::add);
        for (Skin skin : skins) {
            CompiledRig.require(compiled.attachments.bySkin.get(skin.name()), "skin", skin.name())
                    .forEach(this::add);
            skin.constraints().stream().forEach(constraint -> allowedConstraints[constraint] = true);
            for (int listed : skin.bones().toArray()) {
                for (int bone = listed; bone >= 0; bone = rig.bones().get(bone).parent()) {
                    activeBones[bone] = true;
                }
            }
        }
    }

    private void add(CompiledAttachment attachment) {
        attachmentOfKey[attachment.key()] = attachment;
    }
}
