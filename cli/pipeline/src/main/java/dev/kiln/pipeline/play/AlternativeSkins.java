package dev.kiln.pipeline.play;

import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.renderer.Bounds;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tells skins that replace each other from those that are worn together, where each has slots of its own.
 * Alternatives take up the same place in the setup pose.
 */
final class AlternativeSkins {
    /** Of the area that two boxes cover, the share that both do if they hold the same thing, whatever its name. */
    private static final double SAME_PLACE = 0.7;
    /**
     * From this many skins on, {@link #MOST_PAIRS} of them lying on each other means that they are whole characters,
     * not parts of one.
     */
    private static final int FEWEST_CHARACTERS = 3;

    private static final double MOST_PAIRS = 0.85;

    /** @param names of what the skin shows in the setup pose, without their numbers */
    private record Extent(Skin skin, Bounds box, Set<String> names) {
        double area() {
            return box.isEmpty() ? 0 : box.width() * box.height();
        }

        double overlap(Extent other) {
            double across = Math.min(box.right(), other.box.right()) - Math.max(box.left(), other.box.left());
            double up = Math.min(box.top(), other.box.top()) - Math.max(box.bottom(), other.box.bottom());
            return across > 0 && up > 0 ? across * up : 0;
        }

        boolean liesOn(Extent other) {
            return 2 * overlap(other) > Math.min(area(), other.area());
        }

        boolean replaces(Extent other) {
            boolean namedAlike = unnumbered(skin.name()).equals(unnumbered(other.skin.name()))
                    || 2 * names.stream().filter(other.names::contains).count() > names.size();
            double both = overlap(other);
            return namedAlike ? liesOn(other) : !isInFolder() && both > SAME_PLACE * (area() + other.area() - both);
        }

        /** Artists sort parts into folders by their kind, so such a skin may well cover another. */
        boolean isInFolder() {
            return skin.name().contains("/");
        }
    }

    private AlternativeSkins() {}

    /** A new list without the skins that replace an earlier one. */
    static List<Skin> removeFrom(List<Skin> skins, Rig rig) {
        CompiledRig compiled = CompiledRig.of(rig);
        List<Extent> extents =
                skins.stream().map(skin -> extent(skin, compiled)).toList();
        List<Extent> worn = new ArrayList<>();
        for (Extent extent : areWholeCharacters(extents) ? extents.subList(0, 1) : extents) {
            if (worn.stream().noneMatch(extent::replaces)) {
                worn.add(extent);
            }
        }
        return worn.stream().map(Extent::skin).collect(Collectors.toCollection(ArrayList::new));
    }

    /** Parts spread over a body, as hair and shoes do. Whole characters of any size lie on each other. */
    private static boolean areWholeCharacters(List<Extent> extents) {
        long stacked = 0;
        for (int index = 0; index < extents.size(); index++) {
            stacked += extents.subList(0, index).stream()
                    .filter(extents.get(index)::liesOn)
                    .count();
        }
        long pairs = extents.size() * (extents.size() - 1L) / 2;
        return extents.size() >= FEWEST_CHARACTERS
                && extents.stream().noneMatch(Extent::isInFolder)
                && stacked > MOST_PAIRS * pairs;
    }

    private static Extent extent(Skin skin, CompiledRig compiled) {
        Pose pose = new Sampler(compiled, List.of(skin), 0).at(null, 0);
        float[] points = new float[2 * compiled.mostVertices()];
        Bounds box = Bounds.EMPTY;
        Set<String> names = new HashSet<>();
        for (Skin.Entry entry : skin.entries()) {
            if (entry.attachment() instanceof Attachment.Textured
                    && entry.key()
                            .equals(compiled.rig().slots().get(entry.slot()).attachment())) {
                names.add(unnumbered(entry.key()));
                for (int point = pose.worldVertices(entry.slot(), points) - 1; point >= 0; point--) {
                    box = box.including(points[2 * point], points[2 * point + 1]);
                }
            }
        }
        return new Extent(skin, box, names);
    }

    private static String unnumbered(String name) {
        return name.replaceAll("[\\d_ -]+", "");
    }
}
