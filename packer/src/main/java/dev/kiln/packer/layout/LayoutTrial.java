package dev.kiln.packer.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.SplittableRandom;

/**
 * One independent attempt at a whole layout. It settles full pages one at a time until a few pages' worth of rectangles
 * is left, searches those pages together, and then searches ever fewer of the emptiest among them again.
 */
final class LayoutTrial {
    /** A full page is chosen from an even sample of about this many rectangles, which keeps huge sets linear. */
    private static final int SAMPLE_SIZE = 1500;

    /** How full a page can be counted on to get. */
    private static final double LIKELY_FILL = 0.95;

    private static final double LEAST_SHARE = 0.2;

    /** A page, and what is on it by the rectangles' indexes. */
    private record FilledPage(Box size, List<Integer> members, List<BoxPosition> positions) {}

    private final List<Box> boxes;
    private final PageConstraints limits;
    private final SplittableRandom seeds;

    LayoutTrial(List<Box> boxes, PageConstraints limits, long seed) {
        this.boxes = boxes;
        this.limits = limits;
        seeds = new SplittableRandom(seed);
    }

    /** Takes about {@code work} steps, and searches at most {@code jointPages} pages together. */
    PageLayout run(int jointPages, long work) {
        List<Integer> rest = new ArrayList<>();
        for (int entry : new PaddedBoxes(boxes, limits).order(0)) {
            rest.add(entry >> 1);
        }
        List<FilledPage> filled = new ArrayList<>();
        // A last page that is nearly empty needs only a little of the work.
        double workEachPage = work / (pagesWorth(rest) + LEAST_SHARE);
        while (pagesWorth(rest) > jointPages) {
            FilledPage one = fullPage(rest, (long) workEachPage);
            filled.add(one);
            rest.removeAll(new HashSet<>(one.members));
        }
        if (!rest.isEmpty()) {
            filled.addAll(lastPages(rest, (long) (workEachPage * (pagesWorth(rest) + LEAST_SHARE))));
        }
        return layoutOf(filled);
    }

    private double pagesWorth(List<Integer> members) {
        return limits.pagesWorth(boxesOf(members));
    }

    private FilledPage fullPage(List<Integer> rest, long work) {
        double worth = pagesWorth(rest);
        int stride = Math.max(1, Math.min(rest.size() / SAMPLE_SIZE, (int) (worth / 2)));
        List<Integer> sample = new ArrayList<>();
        for (int i = 0; i < rest.size(); i += stride) {
            sample.add(rest.get(i));
        }
        double pages = Math.ceil(worth);
        double mostShrinkage = Math.max(0, LIKELY_FILL - worth / pages);
        BinFiller filler = new FullPageSearch(boxesOf(sample), limits, mostShrinkage, seeds.nextLong()).run(work);
        FilledPage one = new FilledPage(limits.pageAround(filler), new ArrayList<>(), new ArrayList<>());
        filler.positions(limits.border()).forEach((index, position) -> {
            one.members.add(sample.get(index));
            one.positions.add(position);
        });
        return one;
    }

    private List<FilledPage> lastPages(List<Integer> members, long work) {
        boolean onePage = pagesWorth(members) <= LIKELY_FILL;
        List<FilledPage> filled = search(members, onePage ? work : work / 2);
        long workEachRound = work / 2 / Math.max(1, filled.size() - 1);
        for (int settled = 1; settled < filled.size(); settled++) {
            List<FilledPage> open = filled.subList(settled - 1, filled.size());
            open.sort(Comparator.comparingDouble(one -> one.size.area() / pagesWorth(one.members)));
            List<FilledPage> emptier = filled.subList(settled, filled.size());
            List<Integer> theirs = new ArrayList<>();
            emptier.forEach(one -> theirs.addAll(one.members));
            List<FilledPage> again = search(theirs, workEachRound);
            if (again.size() < emptier.size() || (again.size() == emptier.size() && area(again) < area(emptier))) {
                emptier.clear();
                filled.addAll(again);
            }
        }
        return filled;
    }

    private List<FilledPage> search(List<Integer> members, long work) {
        PageLayout layout = new AreaSearch(boxesOf(members), limits, seeds.nextLong()).run(work);
        List<FilledPage> filled = new ArrayList<>();
        layout.pages().forEach(page -> filled.add(new FilledPage(page, new ArrayList<>(), new ArrayList<>())));
        for (int i = 0; i < members.size(); i++) {
            BoxPosition position = layout.positions().get(i);
            filled.get(position.page()).members.add(members.get(i));
            filled.get(position.page()).positions.add(position);
        }
        return filled;
    }

    private List<Box> boxesOf(List<Integer> members) {
        return members.stream().map(boxes::get).toList();
    }

    private static long area(List<FilledPage> filled) {
        return filled.stream().mapToLong(one -> one.size.area()).sum();
    }

    /** The largest page comes first. */
    private PageLayout layoutOf(List<FilledPage> filled) {
        filled.sort(Comparator.comparingLong(one -> -one.size.area()));
        BoxPosition[] positions = new BoxPosition[boxes.size()];
        for (int page = 0; page < filled.size(); page++) {
            FilledPage one = filled.get(page);
            for (int i = 0; i < one.members.size(); i++) {
                positions[one.members.get(i)] = one.positions.get(i).onPage(page);
            }
        }
        return new PageLayout(filled.stream().map(FilledPage::size).toList(), List.of(positions));
    }
}
