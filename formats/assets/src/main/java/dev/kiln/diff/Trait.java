package dev.kiln.diff;

import dev.kiln.io.Decimals;
import dev.kiln.rig.Floats;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The value of one property of a part, in a form that does not depend on how the file was saved. */
interface Trait {
    /** In units or degrees. Spine's JSON rounds them to 2 decimals. */
    double LENGTH_SLACK = 0.006;

    /** For scales, mixes and other plain numbers. */
    double RATIO_SLACK = 6e-4;

    /** Half a level of 255. */
    double COLOR_SLACK = 0.002;

    /** In seconds. Spine's JSON rounds the times of curve handles to 3 decimals. */
    double TIME_SLACK = 1e-3;

    /** As lines of text, with other parts named by {@code names}. */
    List<String> lines(Function<PartName, String> names);

    /** Whether a later value means the same, but for what follows from changes that are reported already. */
    boolean matches(Trait after, KnownCauses causes);

    /** Whether it is only about parts that one version lacks, so that the other has no such property. */
    default boolean followsFrom(KnownCauses causes) {
        return false;
    }

    default String text(Function<PartName, String> names) {
        return String.join(", ", lines(names));
    }

    /** A value that must be equal. */
    record Word(String word) implements Trait {
        @Override
        public List<String> lines(Function<PartName, String> names) {
            return List.of(word);
        }

        @Override
        public boolean matches(Trait after, KnownCauses causes) {
            return after instanceof Word other && word.equals(other.word);
        }
    }

    /** Numbers that may each be off by {@code slack}. */
    record Numbers(Floats values, double slack) implements Trait {
        private static final int PER_LINE = 12;

        Numbers(float value, double slack) {
            this(Floats.of(value), slack);
        }

        @Override
        public List<String> lines(Function<PartName, String> names) {
            List<String> lines = new ArrayList<>();
            for (int start = 0; start < values.size(); start += PER_LINE) {
                lines.add(IntStream.range(start, Math.min(values.size(), start + PER_LINE))
                        .mapToObj(at -> format(values.get(at), slack))
                        .collect(Collectors.joining(" ")));
            }
            return lines;
        }

        /** With as many decimals as can tell two values apart. */
        static String format(double value, double slack) {
            return Decimals.format(value, slack >= LENGTH_SLACK ? 2 : 4);
        }

        @Override
        public boolean matches(Trait after, KnownCauses causes) {
            return after instanceof Numbers other && values.size() == other.values.size() && gapTo(other) <= slack;
        }

        /** Over the numbers that both have. */
        double gapTo(Numbers other) {
            double gap = 0;
            for (int at = 0; at < Math.min(values.size(), other.values.size()); at++) {
                gap = Math.max(gap, Math.abs(values.get(at) - other.values.get(at)));
            }
            return gap;
        }
    }

    /** Another part, or none. */
    record Link(@Nullable PartName target) implements Trait {
        @Override
        public List<String> lines(Function<PartName, String> names) {
            return List.of(target == null ? "none" : names.apply(target));
        }

        @Override
        public boolean matches(Trait after, KnownCauses causes) {
            return after instanceof Link other
                    && (Objects.equals(target, other.target)
                            || target == null && other.followsFrom(causes)
                            || other.target == null && followsFrom(causes));
        }

        @Override
        public boolean followsFrom(KnownCauses causes) {
            return target != null && causes.isOneSided(target);
        }
    }

    /** Several other parts. */
    record Links(List<PartName> targets, boolean ordered) implements Trait {
        @Override
        public List<String> lines(Function<PartName, String> names) {
            Stream<String> all = targets.stream().map(names);
            return List.of(
                    targets.isEmpty() ? "none" : (ordered ? all : all.sorted()).collect(Collectors.joining(" ")));
        }

        @Override
        public boolean matches(Trait after, KnownCauses causes) {
            return after instanceof Links other && remaining(causes).equals(other.remaining(causes));
        }

        private Object remaining(KnownCauses causes) {
            Stream<PartName> kept = targets.stream().filter(it -> !causes.isOneSided(it) && !causes.isMovedSlot(it));
            return ordered ? kept.toList() : kept.collect(Collectors.toSet());
        }
    }

    /** A value that may be just its default. Two defaults match, since what they come from is reported itself. */
    record Defaulted(Trait value, boolean isDefault) implements Trait {
        @Override
        public List<String> lines(Function<PartName, String> names) {
            return isDefault ? List.of() : value.lines(names);
        }

        @Override
        public String text(Function<PartName, String> names) {
            return value.text(names);
        }

        @Override
        public boolean matches(Trait after, KnownCauses causes) {
            return after instanceof Defaulted other
                    && (isDefault && other.isDefault || value.matches(other.value, causes));
        }
    }

    /** A fixed sequence of values. */
    record Row(List<Trait> cells) implements Trait {
        @Override
        public List<String> lines(Function<PartName, String> names) {
            return List.of(
                    cells.stream().flatMap(cell -> cell.lines(names).stream()).collect(Collectors.joining(" ")));
        }

        @Override
        public boolean matches(Trait after, KnownCauses causes) {
            return after instanceof Row other
                    && cells.size() == other.cells.size()
                    && IntStream.range(0, cells.size())
                            .allMatch(at -> cells.get(at).matches(other.cells.get(at), causes));
        }

        @Override
        public boolean followsFrom(KnownCauses causes) {
            return cells.stream().anyMatch(cell -> cell.followsFrom(causes));
        }
    }
}
