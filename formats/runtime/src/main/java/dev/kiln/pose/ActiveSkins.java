package dev.kiln.pose;

import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the chosen skins decide: the attachment behind each key, and which bones and constraints are active. */
final class ActiveSkins {
    final @Nullable CompiledAttachment[] shapeOfKey;
    final boolean[] activeBones;
    /** Whether the skins allow each constraint. It also needs its target to be active. */
    final boolean[] allowedConstraints;

    private final CompiledRig compiled;

    ActiveSkins(CompiledRig compiled) {
        this.compiled = compiled;
        shapeOfKey = new CompiledAttachment[compiled.shapes.keyCount()];
        activeBones = new boolean[compiled.hierarchy.count];
        allowedConstraints = new boolean[compiled.rig().constraints().size()];
    }

    /** Where several skins have one key, the last wins; the default skin has what none of them does. */
    void wear(List<Skin> skins) {
        Rig rig = compiled.rig();
        Arrays.fill(shapeOfKey, null);
        for (int bone = 0; bone < activeBones.length; bone++) {
            activeBones[bone] = !rig.bones().get(bone).skinRequired();
        }
        for (int constraint = 0; constraint < allowedConstraints.length; constraint++) {
            allowedConstraints[constraint] = !rig.constraints().get(constraint).skinRequired();
        }
        if (compiled.skinNumber(Skin.DEFAULT) >= 0) {
            putOn(rig.skins().get(compiled.skinNumber(Skin.DEFAULT)));
        }
        for (Skin skin : skins) {
            putOn(skin);
            skin.constraints().stream().forEach(constraint -> allowedConstraints[constraint] = true);
            for (int listed : skin.bones().toArray()) {
                for (int bone = listed; bone >= 0; bone = compiled.hierarchy.parents[bone]) {
                    activeBones[bone] = true;
                }
            }
        }
    }

    private void putOn(Skin skin) {
        int index = compiled.skinNumber(skin.name());
        if (index < 0) {
            throw new IllegalArgumentException("The rig has no skin \"" + skin.name() + "\"");
        }
        for (int entry = 0; entry < compiled.rig().skins().get(index).entries().size(); entry++) {
            CompiledAttachment shape = compiled.shapes.get(new AttachmentRef(index, entry));
            shapeOfKey[shape.key()] = shape;
        }
    }
}
