package dev.kiln.packer.layout;

import java.util.List;
import java.util.SplittableRandom;

/** Fills one page as tightly as it can from more rectangles than it holds. */
final class FullPageSearch {
    /** The share of waste expected of whatever is left for later pages. */
    private static final double LATER_WASTE = 0.04;

    private final PaddedBoxes padded;
    private final PageConstraints limits;
    private final Box largest;
    private final BinFiller filler;
    private final SplittableRandom random;
    private final double mostShrinkage;

    /** The page may be made smaller than the largest by {@code mostShrinkage}, a share of its area. */
    FullPageSearch(List<Box> boxes, PageConstraints limits, double mostShrinkage, long seed) {
        this.limits = limits;
        this.mostShrinkage = mostShrinkage;
        padded = new PaddedBoxes(boxes, limits);
        largest = limits.largestBin();
        filler = BinFiller.of(padded);
        random = new SplittableRandom(seed);
    }

    /** Searches for about {@code work} steps. The filler that it returns holds the page. */
    BinFiller run(long work) {
        SearchPlan current = SearchPlan.of(padded.order(0), BinFiller.USUAL_PREFERENCES, 1, largest);
        double cost = evaluate(current);
        while (filler.work() < work) {
            SearchPlan trial;
            if (filler.work() < work / 4) {
                trial = padded.freshPlan(random, 1, largest);
                resize(trial);
            } else {
                trial = current.copy();
                trial.mutateOrder(random, limits.mayTurn());
            }
            double trialCost = evaluate(trial);
            if (trialCost <= cost) {
                cost = trialCost;
                current = trial;
            }
        }
        evaluate(current);
        return filler;
    }

    private void resize(SearchPlan plan) {
        double shrinkage = mostShrinkage * random.nextDouble() * random.nextDouble();
        plan.binWidths()[0] = limits.roundUpBinSide(largest.width() * (1 - shrinkage));
    }

    private double evaluate(SearchPlan plan) {
        filler.start(plan.order(), plan.preferences());
        filler.fill(plan.binWidths()[0], plan.binHeights()[0], Long.MAX_VALUE);
        long area = limits.pageAround(filler).area();
        long filled = filler.totalArea() - filler.unplacedArea();
        if (filled == 0) {
            return Double.MAX_VALUE;
        }
        // A page that shrinks beyond its share counts at its full size, so that the rest needs no further page.
        double charged =
                Math.max((double) area, (1 - mostShrinkage) * limits.largest().area());
        return charged - (1 + LATER_WASTE) * filled;
    }
}
