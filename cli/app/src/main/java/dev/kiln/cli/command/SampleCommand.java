package dev.kiln.cli.command;

import dev.kiln.io.Limit;
import dev.kiln.json.JsonText;
import dev.kiln.pipeline.inspect.PoseSamples;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kiln sample}. */
@Command(
        description = "Print poses as JSON: bones, drawn vertices and colours, with events and durations.",
        footer = {
            "  kiln sample hero.json --animation walk --time 0 0.25 0.5",
            "  kiln sample hero.kiln --play idle,walk --mix 0.2 --layer aim --time 1.9",
            "  kiln sample hero.kiln --at recorded.poses.json.gz"
        })
final class SampleCommand extends KilnCommand {
    @Parameters(paramLabel = "FILE", description = "An animated asset. A Spine skeleton needs no atlas.")
    private Path file;

    @Option(names = "--animation", paramLabel = "A", description = "Default: the setup pose.")
    private @Nullable String animation;

    @Option(names = "--time", paramLabel = "T", arity = "1..*", split = ",", description = "In seconds. Default: 0.")
    private List<Double> times = new ArrayList<>();

    @Option(names = "--skin", paramLabel = "S", description = "Several combine. Default: the default skin.")
    private List<String> skins = new ArrayList<>();

    @Option(
            names = "--at",
            paramLabel = "POSEFILE",
            description = "Take the skin, animation and time of each sample in this .json or .json.gz file.")
    private @Nullable Path at;

    @Mixin
    private PlayOptions play;

    @Mixin
    private AssetOptions open;

    @Override
    public void run(Job job) {
        if (at != null
                && (animation != null
                        || !times.isEmpty()
                        || !skins.isEmpty()
                        || play.request().isGiven())) {
            throw new UsageException("--at gives the skins, animations and times, so leave those options out");
        }
        if (times.stream().anyMatch(time -> time < 0 || time > Limit.ANIMATION_SECONDS.most())) {
            throw new UsageException("--time must be from 0 to " + Limit.ANIMATION_SECONDS.most() + " seconds");
        }
        Map<String, @Nullable Object> document = new PoseSamples(
                        skins, animation, play.request(), times.isEmpty() ? List.of(0.0) : times, at)
                .of(job, file, open.toOpenOptions());
        if (!job.hasFailed()) {
            job.print(JsonText.compact(document) + "\n");
        }
    }
}
