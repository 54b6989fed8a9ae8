package dev.kiln.pose;

import dev.kiln.rig.Bone;
import java.util.List;

/** A rig's bones as flat arrays, numbered so that the bones below any one are a range. */
final class BoneHierarchy {
    final int count;
    final int[] parents;
    final double[] lengths;
    /** See {@link BoneState#place}. */
    final int[] places;

    final int[] ends;

    BoneHierarchy(List<Bone> bones) {
        count = bones.size();
        parents = new int[count];
        lengths = new double[count];
        places = new int[count];
        ends = new int[count];
        int[] sizes = new int[count];
        for (int bone = count - 1; bone >= 0; bone--) {
            parents[bone] = bones.get(bone).parent();
            lengths[bone] = bones.get(bone).length();
            sizes[bone]++;
            if (parents[bone] >= 0) {
                sizes[parents[bone]] += sizes[bone];
            }
        }
        // Index 0 stands for the parent of the roots.
        int[] nextFree = new int[count + 1];
        for (int bone = 0; bone < count; bone++) {
            places[bone] = nextFree[parents[bone] + 1];
            ends[bone] = places[bone] + sizes[bone];
            nextFree[parents[bone] + 1] = ends[bone];
            nextFree[bone + 1] = places[bone] + 1;
        }
    }
}
