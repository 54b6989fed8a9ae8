package dev.kiln.packer.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.image.Effort;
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
    private static Arranger arranger(PageConstraints rules, Effort effort) {
        return new Arranger(
                rules, effort, (count, piece) -> IntStream.range(0, count).forEach(piece));
    }

    @Property(tries = 150, seed = "1")
    void everyBoxLiesOnAPageAndApartFromTheOthers(@ForAll long seed) {
        Random random = new Random(seed);
        Box largest = new Box(32 + random.nextInt(100), 32 + random.nextInt(100));
        PageConstraints rules = new PageConstraints(
                largest, random.nextInt(4), random.nextInt(3), random.nextBoolean(), random.nextBoolean());
        int longest = 1 + random.nextInt(130);
        List<Box> boxes = Stream.generate(
                        () -> new Box(1 + random.nextInt(longest), 1 + random.nextInt(longest), random.nextInt(4) == 0))
                .filter(rules::fits)
                .limit(1 + random.nextInt(60))
                .toList();
        assertSound(arranger(rules, Effort.FAST).arrange(boxes), boxes, rules);
        List<List<Integer>> groups = List.copyOf(IntStream.range(0, boxes.size())
                .boxed()
                .collect(Collectors.groupingBy(index -> index / 4))
                .values());
        assertSound(arranger(rules, Effort.FAST).arrange(boxes, groups), boxes, rules);
    }

    private static void assertSound(PageLayout layout, List<Box> boxes, PageConstraints rules) {
        List<BitSet> taken = new ArrayList<>();
        for (Box page : layout.pages()) {
            assertThat(page.width()).isBetween(1, rules.largest().width());
            assertThat(page.height()).isBetween(1, rules.largest().height());
            assertThat(!rules.powerOfTwo() || Long.bitCount(page.area()) == 1).isTrue();
            taken.add(new BitSet());
        }
        for (int i = 0; i < boxes.size(); i++) {
            BoxPosition spot = layout.spots().get(i);
            Box page = layout.pages().get(spot.page());
            int right = spot.x()
                    + (spot.turned() ? boxes.get(i).height() : boxes.get(i).width());
            int bottom = spot.y()
                    + (spot.turned() ? boxes.get(i).width() : boxes.get(i).height());
            assertThat((rules.mayTurn() && !boxes.get(i).upright()) || !spot.turned())
                    .isTrue();
            assertThat(List.of(spot.x(), spot.y(), page.width() - right, page.height() - bottom))
                    .allMatch(margin -> margin >= rules.border());
            for (int y = spot.y(); y < bottom + rules.padding(); y++) {
                int from = 256 * y + spot.x();
                int to = 256 * y + right + rules.padding();
                assertThat(taken.get(spot.page()).get(from, to).isEmpty()).isTrue();
                taken.get(spot.page()).set(from, to);
            }
        }
        assertThat(taken).noneMatch(BitSet::isEmpty);
    }

    @Example
    void tilesThatFillPagesExactlyWasteNothing() {
        PageConstraints rules = new PageConstraints(new Box(256, 256), 0, 0, true, true);
        PageLayout layout = arranger(rules, Effort.NORMAL).arrange(Collections.nCopies(64 + 16, new Box(32, 32)));
        assertThat(layout.pages()).hasSize(2);
        assertThat(layout.area()).isEqualTo(80 * 32 * 32);
    }

    @Example
    void ofPagesWithOneAreaTheSquareOneIsTaken() {
        PageConstraints rules = new PageConstraints(new Box(2048, 2048), 2, 0, true, true);
        PageLayout layout = arranger(rules, Effort.NORMAL).arrange(Collections.nCopies(40, new Box(30, 30)));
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
