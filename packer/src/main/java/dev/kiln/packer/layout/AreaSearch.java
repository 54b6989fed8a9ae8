package dev.kiln.packer.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Shrinks a layout of a few pages. It sets an area limit below the best found, and hill-climbs toward a plan that
 * fits everything within it. The area left out changes smoothly with the plan, which a page's height does not.
 */
final class AreaSearch {
    /** The share of the work that goes to trying fresh plans, before the best of them is refined. */
    private static final double EXPLORING_SHARE = 0.4;

    /** Each new limit removes this share of the remaining waste. */
    private static final double WASTE_TO_REMOVE = 0.125;

    /** After this share of the work with no success, the limit is relaxed. */
    private static final double STALL_SHARE = 0.05;

    private static final int RESIZE_ONE_IN = 6;

    private final PaddedBoxes padded;
    private final PageConstraints limits;
    private final Box largest;
    private final BinFiller filler;
    private final SplittableRandom random;
    private final int leastWidth;

    private PageLayout best;
    private int pageCount;
    private long areaLimit;
    private long saving;
    private long limitSetAt;

    AreaSearch(List<Box> boxes, PageConstraints limits, long seed) {
        this.limits = limits;
        padded = new PaddedBoxes(boxes, limits);
        largest = limits.largestBin();
        filler = BinFiller.of(padded);
        random = new SplittableRandom(seed);
        leastWidth = padded.leastBinWidth(largest.height());
        best = onLargestPages();
        if (best.pages().size() == 1) {
            preferSquare();
        }
    }

    /** The search takes only smaller pages, and a squarish one is nicer than a strip of the same area. */
    private void preferSquare() {
        int side = Math.min(largest.width(), limits.roundUpBinSide(Math.sqrt((double) filler.totalArea())));
        pageCount = 1;
        areaLimit = best.area();
        evaluate(SearchPlan.of(padded.order(0), BinFiller.USUAL_PREFERENCES, 1, new Box(side, largest.height())));
    }

    private PageLayout onLargestPages() {
        List<Box> pages = new ArrayList<>();
        filler.start(padded.order(0), BinFiller.USUAL_PREFERENCES);
        while (filler.unplacedArea() > 0) {
            filler.fill(largest.width(), largest.height(), Long.MAX_VALUE);
            pages.add(limits.pageAround(filler));
        }
        return layout(pages);
    }

    /** Searches for about {@code work} steps of {@link BinFiller#work}: for fewer pages first, then for less area. */
    PageLayout run(long work) {
        long end = filler.work() + work;
        while (filler.totalArea() <= (best.pages().size() - 1) * largest.area()) {
            int before = best.pages().size();
            search(before - 1, (end - filler.work()) / 3);
            if (best.pages().size() == before) {
                break;
            }
        }
        search(best.pages().size(), end - filler.work());
        return best;
    }

    private void search(int pages, long work) {
        pageCount = pages;
        boolean savingPage = pages < best.pages().size();
        long start = filler.work();
        tightenLimit();
        SearchPlan current = freshPlan();
        long leftOut = evaluate(current);
        while (filler.work() < start + work && !(savingPage && leftOut == 0)) {
            if (leftOut == 0) {
                tightenLimit();
                leftOut = evaluate(current);
            } else if (!savingPage && saving > 1 && filler.work() - limitSetAt > STALL_SHARE * work) {
                setLimit(saving / 4);
                leftOut = evaluate(current);
            } else {
                SearchPlan trial = filler.work() - start < EXPLORING_SHARE * work ? freshPlan() : mutated(current);
                long trialLeftOut = evaluate(trial, leftOut);
                if (trialLeftOut <= leftOut) {
                    leftOut = trialLeftOut;
                    current = trial;
                }
            }
        }
    }

    private void tightenLimit() {
        setLimit((long) (WASTE_TO_REMOVE * (best.area() - filler.totalArea())));
    }

    private void setLimit(long area) {
        saving = Math.max(1, area);
        areaLimit = pageCount < best.pages().size() ? Long.MAX_VALUE : best.area() - saving;
        limitSetAt = filler.work();
    }

    private SearchPlan freshPlan() {
        SearchPlan plan = padded.freshPlan(random, pageCount, largest);
        for (int page = 0; page < pageCount; page++) {
            if (page == pageCount - 1 || random.nextBoolean()) {
                resize(plan, page);
            }
        }
        return plan;
    }

    private SearchPlan mutated(SearchPlan current) {
        SearchPlan plan = current.copy();
        if (random.nextInt(RESIZE_ONE_IN) == 0) {
            resize(plan, random.nextInt(pageCount));
        } else {
            plan.mutateOrder(random, limits.mayTurn());
        }
        return plan;
    }

    private void resize(SearchPlan plan, int page) {
        if (page == pageCount - 1) {
            plan.binWidths()[page] = lastWidth(plan);
            return;
        }
        double sparePages = Math.max(0, pageCount - (double) filler.totalArea() / largest.area());
        double shrinkage = Math.min(0.9, sparePages / (pageCount - 1)) * (random.nextBoolean() ? 1 : 0.1);
        plan.binWidths()[page] = limits.roundUpBinSide(largest.width() * (1 - shrinkage * random.nextDouble()));
        plan.binHeights()[page] = random.nextBoolean()
                ? largest.height()
                : limits.roundUpBinSide(largest.height() * (1 - shrinkage * random.nextDouble()));
    }

    /** A width with which what the other pages leave would be at most four times as long one way as the other. */
    private int lastWidth(SearchPlan plan) {
        double area = filler.totalArea();
        for (int page = 0; page < pageCount - 1; page++) {
            area -= (double) plan.binWidths()[page] * plan.binHeights()[page];
        }
        double side = Math.sqrt(Math.max(0.02 * filler.totalArea(), area));
        double least = Math.max(pageCount == 1 ? leastWidth : 1, Math.max(side / 2, area / largest.height()));
        double most = Math.max(2 * least, 2 * side);
        double width = least + (Math.min(largest.width(), most) - least) * random.nextDouble();
        return Math.min(largest.width(), limits.roundUpBinSide(width));
    }

    private long evaluate(SearchPlan plan) {
        return evaluate(plan, Long.MAX_VALUE);
    }

    /**
     * The area that does not fit within the limit; any larger value if it is above {@code toBeat}. If it is none, the
     * layout becomes the best.
     */
    private long evaluate(SearchPlan plan, long toBeat) {
        List<Box> pages = new ArrayList<>(pageCount);
        long left = areaLimit;
        filler.start(plan.order(), plan.preferences());
        for (int page = 0; page < pageCount && filler.unplacedArea() > 0; page++) {
            int width = plan.binWidths()[page];
            int affordable = limits.binSide((int) Math.min(limits.largest().height(), left / limits.pageSide(width)));
            filler.fill(
                    width,
                    Math.min(plan.binHeights()[page], affordable),
                    page == pageCount - 1 ? toBeat : Long.MAX_VALUE);
            if (filler.usedWidth() == 0) {
                break;
            }
            pages.add(limits.pageAround(filler));
            left -= pages.get(page).area();
        }
        if (filler.unplacedArea() == 0) {
            best = layout(pages);
        }
        return filler.unplacedArea();
    }

    private PageLayout layout(List<Box> pages) {
        return new PageLayout(
                pages, List.copyOf(filler.positions(limits.border()).values()));
    }
}
