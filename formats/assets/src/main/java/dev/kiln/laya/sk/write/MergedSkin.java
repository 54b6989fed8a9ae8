package dev.kiln.laya.sk.write;

import dev.kiln.geometry.Affine;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Vertices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One skin as a {@code .sk} needs it: with the default skin's attachments merged in, since Laya has no fallback, and
 * with only those that are drawn.
 *
 * @param sampler poses the rig in this skin
 * @param entries by slot, then by key
 */
record MergedSkin(String name, Sampler sampler, NavigableMap<Integer, Map<String, Attachment.Textured>> entries) {
    /** The default skin first, then each other skin. */
    static List<MergedSkin> of(CompiledRig compiled) {
        List<MergedSkin> mergedSkins = new ArrayList<>(List.of(of(compiled, Skin.DEFAULT, List.of())));
        compiled.rig().skins().stream()
                .filter(skin -> !skin.name().equals(Skin.DEFAULT))
                .forEach(skin -> mergedSkins.add(of(compiled, skin.name(), List.of(skin))));
        return mergedSkins;
    }

    private static MergedSkin of(CompiledRig compiled, String name, List<Skin> chosen) {
        Rig rig = compiled.rig();
        Sampler sampler = new Sampler(compiled, chosen);
        Pose setup = sampler.at(null, 0);
        NavigableMap<Integer, Map<String, Attachment.Textured>> entries = new TreeMap<>();
        Stream.concat(rig.skin(Skin.DEFAULT).stream(), chosen.stream())
                .flatMap(skin -> skin.entries().stream())
                .filter(entry -> setup.isActive(rig.slots().get(entry.slot()).bone()))
                .forEach(entry -> entries.computeIfAbsent(entry.slot(), slot -> new LinkedHashMap<>())
                        .compute(
                                entry.key(),
                                (key, before) ->
                                        entry.attachment() instanceof Attachment.Textured drawn ? drawn : null));
        entries.values().removeIf(Map::isEmpty);
        return new MergedSkin(name, sampler, entries);
    }

    /** Whether a region or a plain mesh hangs on a bone. Its slot names that bone for all skins. */
    boolean drawsUnweightedOn(int bone, Rig rig) {
        return entries.entrySet().stream()
                .filter(slot -> rig.slots().get(slot.getKey()).bone() == bone)
                .flatMap(slot -> slot.getValue().values().stream())
                .anyMatch(it -> it instanceof Attachment.Quad
                        || !rig.geometryOf(it).vertices().isWeighted());
    }

    /** For each bone, how far from it lies the farthest point that it moves; negative if it moves none. */
    double[] reaches(Rig rig) {
        double[] reaches = new double[rig.bones().size()];
        Arrays.fill(reaches, -1);
        entries.forEach((slot, attachments) -> {
            int slotBone = rig.slots().get(slot).bone();
            for (Attachment attachment : attachments.values()) {
                if (attachment instanceof Attachment.Quad quad) {
                    double diagonal = Affine.length(quad.width() * quad.scaleX(), quad.height() * quad.scaleY());
                    reaches[slotBone] = Math.max(reaches[slotBone], Affine.length(quad.x(), quad.y()) + diagonal / 2);
                    continue;
                }
                Vertices vertices = rig.geometryOf(attachment).vertices();
                Floats points = vertices.positions();
                for (int i = 0; i < points.size() / 2; i++) {
                    int bone = vertices.isWeighted() ? vertices.bones().get(i) : slotBone;
                    reaches[bone] = Math.max(reaches[bone], Affine.length(points.get(2 * i), points.get(2 * i + 1)));
                }
            }
        });
        return reaches;
    }
}
