package dev.kiln.cli.command;

import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.compare.PoseFile;
import dev.kiln.io.FileNames;
import dev.kiln.io.Limit;
import dev.kiln.json.JsonText;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.pipeline.job.Version;
import dev.kiln.pipeline.play.NameLookup;
import dev.kiln.pipeline.play.Playlist;
import dev.kiln.pipeline.play.RequestPoser;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Skin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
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
        if (at != null && (animation != null || !times.isEmpty() || !skins.isEmpty() || play.isGiven())) {
            throw new UsageException("--at gives the skins, animations and times, so leave those options out");
        }
        if (times.stream().anyMatch(time -> time < 0 || time > Limit.ANIMATION_SECONDS.most())) {
            throw new UsageException("--time must be from 0 to " + Limit.ANIMATION_SECONDS.most() + " seconds");
        }
        List<PoseFile.Request> requests =
                at == null ? null : new PoseFile(job.inputs().read(at)).requests();
        List<Double> moments = times.isEmpty() ? List.of(0.0) : times;
        Assets assets = job.assets(open.toOpenOptions(OpenOptions.TextureNeed.NONE));
        if (assets.requireKind(file) == AssetKind.FLAX) {
            print(
                    job,
                    requests == null
                            ? FlaxViews.samples(job, file, moments)
                            : FlaxViews.samplesAs(job, file, requests));
            return;
        }
        assets.open(file).ifPresent(asset -> {
            Map<String, @Nullable Object> document =
                    JsonText.object("samples", requests == null ? sampleAt(asset, moments) : sampleAs(asset, requests));
            document.putAll(PoseFile.writeSchedules(asset.rig()));
            print(job, document);
        });
    }

    private void print(Job job, Map<String, @Nullable Object> content) {
        if (!job.hasFailed()) {
            Map<String, @Nullable Object> document =
                    JsonText.object("source", FileNames.name(file), "reference", "Kiln " + Version.NUMBER);
            document.putAll(content);
            job.print(JsonText.compact(document) + "\n");
        }
    }

    private List<Object> sampleAt(Asset asset, List<Double> moments) {
        CompiledRig compiled = CompiledRig.of(asset.rig());
        List<Skin> worn = NameLookup.skins(asset, skins);
        String name = animation;
        DoubleFunction<Pose> poser;
        if (play.isGiven()) {
            Playlist playlist = play.playlist(asset, compiled, worn, animation);
            name = playlist.name();
            poser = playlist::at;
        } else {
            Sampler sampler = new Sampler(compiled, worn);
            Animation played = animation == null ? null : NameLookup.animation(asset, animation);
            poser = seconds -> sampler.at(played, seconds);
        }
        List<Object> samples = new ArrayList<>();
        for (double seconds : moments) {
            samples.add(sample(
                    skins.isEmpty() ? null : String.join(",", skins), name, seconds, null, poser.apply(seconds)));
        }
        return samples;
    }

    private static List<Object> sampleAs(Asset asset, List<PoseFile.Request> requests) {
        RequestPoser poser = new RequestPoser(asset);
        List<Object> samples = new ArrayList<>();
        for (PoseFile.Request request : requests) {
            samples.add(sample(
                    request.skin(), request.animation(), request.seconds(), request.frame(), poser.apply(request)));
        }
        return samples;
    }

    private static Object sample(
            @Nullable String skin, @Nullable String animation, double seconds, @Nullable Integer frame, Pose pose) {
        Map<String, @Nullable Object> sample = JsonText.object("skin", skin, "animation", animation, "time", seconds);
        if (frame != null) {
            sample.put("frame", frame);
        }
        sample.putAll(PoseFile.write(pose));
        return sample;
    }
}
