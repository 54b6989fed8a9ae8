package dev.kiln.packer;

import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.NaturalOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds animations in sprites' names. */
final class FrameLists {
    private FrameLists() {}

    /** The lists of the atlases that the sprites were cut from, and those inferred among all other sprites. */
    static List<FrameList> of(List<Sprite> sorted) {
        Map<String, FrameList> lists = new LinkedHashMap<>();
        List<String> unlisted = new ArrayList<>();
        for (Sprite sprite : sorted) {
            Sprite.Packed packed = sprite.packed();
            if (packed == null || packed.animations().isEmpty()) {
                unlisted.add(sprite.name());
            } else {
                packed.animations().forEach(list -> lists.putIfAbsent(list.name(), list));
            }
        }
        // A sprite may have been renamed since.
        Set<String> names = sorted.stream().map(Sprite::name).collect(Collectors.toSet());
        lists.values().removeIf(list -> !names.containsAll(list.frames()));
        inferred(unlisted).forEach(list -> lists.putIfAbsent(list.name(), list));
        return List.copyOf(lists.values());
    }

    /**
     * Names that differ only in the number that ends them are the frames of one animation, if there are two or more.
     * It is named by what they share, less a separator; frames that are only numbers take their folder's name.
     *
     * @param names in playing order
     */
    static List<FrameList> inferred(List<String> names) {
        Map<String, List<String>> byStem = new LinkedHashMap<>();
        for (String name : names) {
            int end = name.length();
            while (end > 0 && NaturalOrder.isDigit(name.charAt(end - 1))) {
                end--;
            }
            if (end < name.length()) {
                byStem.computeIfAbsent(name.substring(0, end), stem -> new ArrayList<>())
                        .add(name);
            }
        }
        Map<String, FrameList> lists = new LinkedHashMap<>();
        byStem.forEach((stem, frames) -> {
            if (frames.size() > 1) {
                String plain = stem.isEmpty() ? "default" : stem.replaceFirst("(?<=.)[-_ ./]$", "");
                String name =
                        plain.equals(stem) || !(byStem.containsKey(plain) || lists.containsKey(plain)) ? plain : stem;
                lists.put(name, new FrameList(name, frames, 0));
            }
        });
        return List.copyOf(lists.values());
    }

    /**
     * Divides the stored sprites into groups that each hold whole animations. Animations that share a frame go
     * together.
     *
     * @param indexes for each sprite's name, which of the {@code count} stored sprites it shows
     */
    static List<List<Integer>> groups(List<FrameList> animations, Map<String, Integer> indexes, int count) {
        int[] parents = IntStream.range(0, count).toArray();
        for (FrameList list : animations) {
            int[] frames = list.frames().stream().mapToInt(indexes::get).toArray();
            for (int frame : frames) {
                parents[rootOf(frame, parents)] = rootOf(frames[0], parents);
            }
        }
        Map<Integer, List<Integer>> groups = new TreeMap<>();
        for (int index = 0; index < count; index++) {
            groups.computeIfAbsent(rootOf(index, parents), root -> new ArrayList<>())
                    .add(index);
        }
        return List.copyOf(groups.values());
    }

    private static int rootOf(int member, int[] parents) {
        int root = member;
        while (parents[root] != root) {
            parents[root] = parents[parents[root]];
            root = parents[root];
        }
        return root;
    }
}
