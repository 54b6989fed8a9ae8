package dev.kiln.packer.layout;

import dev.kiln.Internal;
import dev.kiln.image.Effort;
import dev.kiln.work.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Lays rectangles out. The search is bounded by work done, so the result never depends on time or threads. */
@Internal
public final class Arranger {
    /** The work that a few rectangles can use up before the search only repeats itself. */
    private static final long MOST_WORK_PER_BOX = 15_000;

    private static final int MANY_BOXES = 500;
    private static final int JOINT_PAGES = 3;
    private static final long PIXELS_PER_STEP = 14;
    private static final long TRIAL_WORK_PER_BOX = 30;

    /** After each failure to fit whole groups on a page, the area offered to them shrinks by this factor. */
    private static final double GROUP_BACK_OFF = 0.97;

    private final PageConstraints limits;
    private final Workers workers;
    private final Budget budget;

    /**
     * In steps of the search. Each attempt gets the least, more for larger pages up to the most, and more for each box:
     * so the search takes about as long as reading and writing the pixels does.
     */
    private record Budget(int attempts, long least, long most, long perBox) {}

    public Arranger(PageConstraints limits, Effort effort, Workers workers) {
        this(
                limits,
                workers,
                switch (effort) {
                    case FAST -> new Budget(1, 20_000, 80_000, 10);
                    case NORMAL -> new Budget(2, 50_000, 400_000, 20);
                    case MAX -> new Budget(8, 4_000_000, 4_000_000, 400);
                });
    }

    /** For boxes with outlines, whose every pass costs far more. */
    public static Arranger forOutlines(PageConstraints limits, Effort effort, Workers workers) {
        return new Arranger(
                limits,
                workers,
                switch (effort) {
                    case FAST -> new Budget(1, 40_000, 40_000, 20);
                    case NORMAL -> new Budget(2, 80_000, 80_000, 50);
                    case MAX -> new Budget(8, 800_000, 800_000, 1000);
                });
    }

    private Arranger(PageConstraints limits, Workers workers, Budget budget) {
        this.limits = limits;
        this.workers = workers;
        this.budget = budget;
    }

    /** There must be at least one box, and each must {@link PageConstraints#fits fit}. */
    public PageLayout arrange(List<Box> boxes) {
        if (boxes.isEmpty() || !boxes.stream().allMatch(limits::fits)) {
            throw new IllegalArgumentException("There are no boxes, or one is larger than a page");
        }
        // Settling pages one by one wastes least, but searching the last few together can save a whole page.
        PageLayout oneByOne = bestAttempt(boxes, 1);

        int pages = oneByOne.pages().size();
        if (pages == 1 || (!limits.powerOfTwo() && limits.pagesWorth(boxes) > pages - 1)) {
            return oneByOne;
        }
        return Collections.min(List.of(oneByOne, bestAttempt(boxes, JOINT_PAGES)), PageLayout.BEST_FIRST);
    }

    private PageLayout bestAttempt(List<Box> boxes, int jointPages) {
        PageLayout[] layouts = new PageLayout[budget.attempts];
        long work = workFor(boxes);
        workers.run(
                "laying out",
                layouts.length,
                seed -> layouts[seed] = new LayoutTrial(boxes, limits, seed).run(jointPages, work));
        return Collections.min(List.of(layouts), PageLayout.BEST_FIRST);
    }

    private long workFor(List<Box> boxes) {
        long area = boxes.stream().mapToLong(Box::area).sum();
        long forArea = Math.min(budget.most, budget.least + area / PIXELS_PER_STEP);
        // Thousands of boxes fill each other's gaps with hardly any search.
        forArea = forArea * MANY_BOXES / Math.max(MANY_BOXES, boxes.size());
        return Math.min(MOST_WORK_PER_BOX * boxes.size(), forArea + budget.perBox * boxes.size());
    }

    /**
     * As {@link #arrange(List)}, but with each group on one page unless it is too large for any.
     *
     * @param groups indexes of boxes; every box is in exactly one
     */
    public PageLayout arrange(List<Box> boxes, List<List<Integer>> groups) {
        List<List<Integer>> waiting = new ArrayList<>();
        for (List<Integer> group : groups) {
            if (group.size() == 1 || fitsOnePage(boxes, group)) {
                waiting.add(group);
            } else {
                group.forEach(member -> waiting.add(List.of(member)));
            }
        }
        waiting.sort(Comparator.comparingLong(group -> -area(boxes, group)));
        List<List<Integer>> pages = new ArrayList<>();
        while (!waiting.isEmpty()) {
            pages.add(takePage(boxes, waiting));
        }
        Box[] sizes = new Box[pages.size()];
        BoxPosition[] positions = new BoxPosition[boxes.size()];
        workers.run("laying out", pages.size(), page -> {
            List<Integer> members = pages.get(page);
            AreaSearch search = new AreaSearch(members.stream().map(boxes::get).toList(), limits, 0);
            search.run(TRIAL_WORK_PER_BOX * members.size());
            PageLayout layout = search.run(workFor(boxes) / pages.size());
            sizes[page] = layout.pages().get(0);
            for (int i = 0; i < members.size(); i++) {
                positions[members.get(i)] = layout.positions().get(i).onPage(page);
            }
        });
        return new PageLayout(List.of(sizes), List.of(positions));
    }

    /** Takes the largest groups that together fit a page. The first fits by itself, so this ends. */
    private List<Integer> takePage(List<Box> boxes, List<List<Integer>> waiting) {
        for (double offered = limits.largestBin().area(); ; offered *= GROUP_BACK_OFF) {
            List<Integer> members = new ArrayList<>();
            List<List<Integer>> passedOver = new ArrayList<>();
            long used = 0;
            for (List<Integer> group : waiting) {
                long area = area(boxes, group);
                if (used == 0 || used + area <= offered) {
                    used += area;
                    members.addAll(group);
                } else {
                    passedOver.add(group);
                }
            }
            if (fitsOnePage(boxes, members)) {
                waiting.clear();
                waiting.addAll(passedOver);
                return members;
            }
        }
    }

    /** A short search. It is repeatable, so a longer one that starts the same way also ends on one page. */
    private boolean fitsOnePage(List<Box> boxes, List<Integer> members) {
        if (area(boxes, members) > limits.largestBin().area()) {
            return false;
        }
        AreaSearch search = new AreaSearch(members.stream().map(boxes::get).toList(), limits, 0);
        return search.run(TRIAL_WORK_PER_BOX * members.size()).pages().size() == 1;
    }

    private long area(List<Box> boxes, List<Integer> members) {
        return members.stream()
                .mapToLong(member -> limits.paddedArea(boxes.get(member)))
                .sum();
    }
}
