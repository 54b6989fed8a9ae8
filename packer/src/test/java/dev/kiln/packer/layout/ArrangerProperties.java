package dev.kiln.packer.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.image.Effort;
import dev.kiln.work.Workers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ArrangerProperties {
    private static Arranger arranger(PageConstraints limits, Effort effort) {
        return new Arranger(limits, effort, Workers.SERIAL);
    }

    @Property(tries = 150, seed = "1")
    void everyBoxLiesOnAPageAndApartFromTheOthers(@ForAll long seed) {
        Random random = new Random(seed);
        Box largest = new Box(32 + random.nextInt(100), 32 + random.nextInt(100));
        PageConstraints limits = new PageConstraints(
                largest, random.nextInt(4), random.nextInt(3), random.nextBoolean(), random.nextBoolean());
        int longest = 1 + random.nextInt(130);
        List<Box> boxes = Stream.generate(
                        () -> new Box(1 + random.nextInt(longest), 1 + random.nextInt(longest), random.nextInt(4) == 0))
                .filter(limits::fits)
                .limit(1 + random.nextInt(60))
                .toList();
        assertSound(arranger(limits, Effort.FAST).arrange(boxes), boxes, limits);
        List<List<Integer>> groups = List.copyOf(IntStream.range(0, boxes.size())
                .boxed()
                .collect(Collectors.groupingBy(index -> index / 4))
                .values());
        assertSound(arranger(limits, Effort.FAST).arrange(boxes, groups), boxes, limits);
    }

    private static void assertSound(PageLayout layout, List<Box> boxes, PageConstraints limits) {
        List<BitSet> taken = new ArrayList<>();
        for (Box page : layout.pages()) {
            assertThat(page.width()).isBetween(1, limits.largest().width());
            assertThat(page.height()).isBetween(1, limits.largest().height());
            assertThat(!limits.powerOfTwo() || Long.bitCount(page.area()) == 1).isTrue();
            taken.add(new BitSet());
        }
        for (int i = 0; i < boxes.size(); i++) {
            BoxPosition position = layout.positions().get(i);
            Box page = layout.pages().get(position.page());
            int right = position.x()
                    + (position.turned() ? boxes.get(i).height() : boxes.get(i).width());
            int bottom = position.y()
                    + (position.turned() ? boxes.get(i).width() : boxes.get(i).height());
            assertThat((limits.mayTurn() && !boxes.get(i).upright()) || !position.turned())
                    .isTrue();
            assertThat(List.of(position.x(), position.y(), page.width() - right, page.height() - bottom))
                    .allMatch(margin -> margin >= limits.border());
            for (int y = position.y(); y < bottom + limits.padding(); y++) {
                int from = 256 * y + position.x();
                int to = 256 * y + right + limits.padding();
                assertThat(taken.get(position.page()).get(from, to).isEmpty()).isTrue();
                taken.get(position.page()).set(from, to);
            }
        }
        assertThat(taken).noneMatch(BitSet::isEmpty);
    }

    @Example
    void tilesThatFillPagesExactlyWasteNothing() {
        PageConstraints limits = new PageConstraints(new Box(256, 256), 0, 0, true, true);
        PageLayout layout = arranger(limits, Effort.NORMAL).arrange(Collections.nCopies(64 + 16, new Box(32, 32)));
        assertThat(layout.pages()).hasSize(2);
        assertThat(layout.area()).isEqualTo(80 * 32 * 32);
    }

    @Example
    void ofPagesWithOneAreaTheSquareOneIsTaken() {
        PageConstraints limits = new PageConstraints(new Box(2048, 2048), 2, 0, true, true);
        PageLayout layout = arranger(limits, Effort.NORMAL).arrange(Collections.nCopies(40, new Box(30, 30)));
        assertThat(layout.pages()).containsExactly(new Box(256, 256));
    }

    @Example
    void aRandomSetPacksTightly() {
        Random random = new Random(1);
        List<Box> boxes = Stream.generate(() -> new Box(8 + random.nextInt(90), 8 + random.nextInt(90)))
                .limit(250)
                .toList();
        PageLayout layout = arranger(new PageConstraints(new Box(512, 512), 0, 0, false, true), Effort.NORMAL)
                .arrange(boxes);
        assertThat(layout.pages()).hasSize(3);
        assertThat((double) boxes.stream().mapToLong(Box::area).sum() / layout.area())
                .isGreaterThan(0.97);
    }
}
