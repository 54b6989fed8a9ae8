package dev.kiln.packer.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.SplittableRandom;

/**
 * One independent try at a whole layout. It settles full pages one at a time until a few pages' worth of rectangles
 * is left, searches those pages together, and then searches ever fewer of the emptiest among them again.
 */
final class LayoutTrial {
    /** A full page is chosen from an even sample of about this many rectangles, which keeps huge sets linear. */
    private static final int SAMPLE_SIZE = 1500;

    /** How full a page can be counted on to get. */
    private static final double LIKELY_FILL = 0.95;

    private static final double LEAST_SHARE = 0.2;

    /** A page, and what is on it by the rectangles' indexes. */
    private record Sheet(Box size, List<Integer> members, List<BoxPosition> spots) {}

    private final List<Box> boxes;
    private final PageConstraints rules;
    private final SplittableRandom seeds;

    LayoutTrial(List<Box> boxes, PageConstraints rules, long seed) {
        this.boxes = boxes;
        this.rules = rules;
        seeds = new SplittableRandom(seed);
    }

    /** Takes about {@code work} steps, and searches at most {@code jointPages} pages together. */
    PageLayout run(int jointPages, long work) {
        List<Integer> rest = new ArrayList<>();
        for (int entry : new PaddedBoxes(boxes, rules).order(0)) {
            rest.add(entry >> 1);
        }
        List<Sheet> sheets = new ArrayList<>();
        // A last page that is nearly empty needs only a little of the work.
        double workEachPage = work / (pagesWorth(rest) + LEAST_SHARE);
        while (pagesWorth(rest) > jointPages) {
            Sheet sheet = fullPage(rest, (long) workEachPage);
            sheets.add(sheet);
            rest.removeAll(new HashSet<>(sheet.members));
        }
        if (!rest.isEmpty()) {
            sheets.addAll(lastPages(rest, (long) (workEachPage * (pagesWorth(rest) + LEAST_SHARE))));
        }
        return layoutOf(sheets);
    }

    private double pagesWorth(List<Integer> members) {
        long area = 0;
        for (int member : members) {
            area += rules.cellArea(boxes.get(member));
        }
        return (double) area / rules.largestBin().area();
    }

    private Sheet fullPage(List<Integer> rest, long work) {
        double worth = pagesWorth(rest);
        int stride = Math.max(1, Math.min(rest.size() / SAMPLE_SIZE, (int) (worth / 2)));
        List<Integer> sample = new ArrayList<>();
        for (int i = 0; i < rest.size(); i += stride) {
            sample.add(rest.get(i));
        }
        double pages = Math.ceil(worth);
        double mostShrinkage = Math.max(0, LIKELY_FILL - worth / pages);
        BinFiller filler = new FullPageSearch(boxesOf(sample), rules, mostShrinkage, seeds.nextLong()).run(work);
        Sheet sheet = new Sheet(rules.pageAround(filler), new ArrayList<>(), new ArrayList<>());
        filler.spots(rules.border()).forEach((index, spot) -> {
            sheet.members.add(sample.get(index));
            sheet.spots.add(spot);
        });
        return sheet;
    }

    private List<Sheet> lastPages(List<Integer> members, long work) {
        boolean onePage = pagesWorth(members) <= LIKELY_FILL;
        List<Sheet> sheets = search(members, onePage ? work : work / 2);
        long workEachRound = work / 2 / Math.max(1, sheets.size() - 1);
        for (int settled = 1; settled < sheets.size(); settled++) {
            List<Sheet> open = sheets.subList(settled - 1, sheets.size());
            open.sort(Comparator.comparingDouble(sheet -> sheet.size.area() / pagesWorth(sheet.members)));
            List<Sheet> emptier = sheets.subList(settled, sheets.size());
            List<Integer> theirs = new ArrayList<>();
            emptier.forEach(sheet -> theirs.addAll(sheet.members));
            List<Sheet> again = search(theirs, workEachRound);
            if (again.size() < emptier.size() || (again.size() == emptier.size() && area(again) < area(emptier))) {
                emptier.clear();
                sheets.addAll(again);
            }
        }
        return sheets;
    }

    private List<Sheet> search(List<Integer> members, long work) {
        PageLayout layout = new AreaSearch(boxesOf(members), rules, seeds.nextLong()).run(work);
        List<Sheet> sheets = new ArrayList<>();
        layout.pages().forEach(page -> sheets.add(new Sheet(page, new ArrayList<>(), new ArrayList<>())));
        for (int i = 0; i < members.size(); i++) {
            BoxPosition spot = layout.spots().get(i);
            sheets.get(spot.page()).members.add(members.get(i));
            sheets.get(spot.page()).spots.add(spot);
        }
        return sheets;
    }

    private List<Box> boxesOf(List<Integer> members) {
        return members.stream().map(boxes::get).toList();
    }

    private static long area(List<Sheet> sheets) {
        return sheets.stream().mapToLong(sheet -> sheet.size.area()).sum();
    }

    /** The largest page comes first. */
    private PageLayout layoutOf(List<Sheet> sheets) {
        sheets.sort(Comparator.comparingLong(sheet -> -sheet.size.area()));
        BoxPosition[] spots = new BoxPosition[boxes.size()];
        for (int page = 0; page < sheets.size(); page++) {
            Sheet sheet = sheets.get(page);
            for (int i = 0; i < sheet.members.size(); i++) {
                spots[sheet.members.get(i)] = sheet.spots.get(i).onPage(page);
            }
        }
        return new PageLayout(sheets.stream().map(Sheet::size).toList(), List.of(spots));
    }
}
