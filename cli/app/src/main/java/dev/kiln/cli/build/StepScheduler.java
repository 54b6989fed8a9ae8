package dev.kiln.cli.build;

import java.util.ArrayList;
import java.util.List;

/** Groups steps so that each group needs only the outputs of the groups before it, and can run all at once. */
final class StepScheduler {
    private StepScheduler() {}

    static List<List<Step>> of(List<Step> steps) {
        List<List<Step>> waves = new ArrayList<>();
        List<PathPrefixes> written = new ArrayList<>();
        for (Step step : steps) {
            // By folder, since opening an asset also reads the files beside it.
            List<String> reads = PathPrefixes.folders(step.reads());
            int wave = waves.size();
            while (wave > 0 && !written.get(wave - 1).overlapsAny(reads)) {
                wave--;
            }
            if (wave == waves.size()) {
                waves.add(new ArrayList<>());
                written.add(new PathPrefixes());
            }
            waves.get(wave).add(step);
            written.get(wave).addAll(step.writes());
        }
        return waves;
    }
}
