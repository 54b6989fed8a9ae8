package dev.kiln.packer.layout;

import dev.kiln.image.Effort;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;

/** Lays rectangles out. The search is bounded by work done, so the result never depends on time or threads. */
public final class Arranger {
    /** The work that a few rectangles can use up before the search only repeats itself. */
    private static final long MOST_WORK_PER_BOX = 15_000;

    private static final long TRIAL_WORK_PER_BOX = 30;

    /** With each failure to fit whole groups on a page, this much less of the page is promised to them. */
    private static final double GROUP_BACK_OFF = 0.97;

    /** Runs numbered pieces of work, on any threads, and returns when all are done. */
    public interface Runner {
        void run(int count, IntConsumer piece);
    }

    private final PageRules rules;
    private final Runner runner;
    private final int attempts;
    private final long baseWork;
    private final long workPerBox;

    public Arranger(PageRules rules, Effort effort, Runner runner) {
        this.rules = rules;
        this.runner = runner;
        attempts = List.of(1, 2, 8).get(effort.ordinal());
        baseWork = List.of(100_000, 600_000, 5_000_000).get(effort.ordinal());
        workPerBox = List.of(10, 60, 400).get(effort.ordinal());
    }

    /** There must be at least one box, and each must {@link PageRules#fits fit}. */
    public Layout arrange(List<Box> boxes) {
        if (boxes.isEmpty() || !boxes.stream().allMatch(rules::fits)) {
            throw new IllegalArgumentException("There are no boxes, or one is larger than a page");
        }
        Layout[] layouts = new Layout[attempts];
        long work = workFor(boxes.size());
        // Settling pages one by one usually wins, but a search over two at once can save a page where it cannot.
        runner.run(attempts, seed -> layouts[seed] = new Attempt(boxes, rules, seed).run(1 + seed % 2, work));
        Layout best = layouts[0];
        for (Layout layout : layouts) {
            best = layout.isBetterThan(best) ? layout : best;
        }
        return best;
    }

    private long workFor(int boxes) {
        return Math.min(MOST_WORK_PER_BOX * boxes, baseWork + workPerBox * boxes);
    }

    /**
     * As {@link #arrange(List)}, but with each group on one page unless it is too large for any.
     *
     * @param groups indexes of boxes; every box is in exactly one
     */
    public Layout arrange(List<Box> boxes, List<List<Integer>> groups) {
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
        Spot[] spots = new Spot[boxes.size()];
        runner.run(pages.size(), page -> {
            List<Integer> members = pages.get(page);
            AreaSearch search = new AreaSearch(members.stream().map(boxes::get).toList(), rules, 0);
            search.run(TRIAL_WORK_PER_BOX * members.size());
            Layout layout = search.run(workFor(boxes.size()) / pages.size());
            sizes[page] = layout.pages().get(0);
            for (int i = 0; i < members.size(); i++) {
                spots[members.get(i)] = layout.spots().get(i).onPage(page);
            }
        });
        return new Layout(List.of(sizes), List.of(spots));
    }

    /** Takes the largest groups that together fit a page. The first fits by itself, so this ends. */
    private List<Integer> takePage(List<Box> boxes, List<List<Integer>> waiting) {
        for (double promised = rules.largestBin().area(); ; promised *= GROUP_BACK_OFF) {
            List<Integer> members = new ArrayList<>();
            List<List<Integer>> passedOver = new ArrayList<>();
            long used = 0;
            for (List<Integer> group : waiting) {
                long area = area(boxes, group);
                if (used == 0 || used + area <= promised) {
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
        if (area(boxes, members) > rules.largestBin().area()) {
            return false;
        }
        AreaSearch search = new AreaSearch(members.stream().map(boxes::get).toList(), rules, 0);
        return search.run(TRIAL_WORK_PER_BOX * members.size()).pages().size() == 1;
    }

    private long area(List<Box> boxes, List<Integer> members) {
        long area = 0;
        for (int member : members) {
            area += rules.cellArea(boxes.get(member));
        }
        return area;
    }
}
