package dev.kiln.pipeline.inspect;

import dev.kiln.Internal;
import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.compare.PoseFile;
import dev.kiln.io.FileNames;
import dev.kiln.json.JsonText;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.Version;
import dev.kiln.pipeline.play.NameLookup;
import dev.kiln.pipeline.play.PlayRequest;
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

/**
 * The work of {@code sample}.
 *
 * @param animation null for the setup pose
 * @param times in seconds
 * @param poseFile if not null, it gives the skins, animations and times in place of the others
 */
@Internal
public record PoseSamples(
        List<String> skins,
        @Nullable String animation,
        PlayRequest play,
        List<Double> times,
        @Nullable Path poseFile) {
    /** A pose file's content. Incomplete if the job has failed. */
    public Map<String, @Nullable Object> of(Job job, Path file, OpenOptions opening) {
        List<PoseFile.Request> requests =
                poseFile == null ? null : new PoseFile(job.inputs().read(poseFile)).requests();
        Map<String, @Nullable Object> document =
                JsonText.object("source", FileNames.name(file), "reference", "Kiln " + Version.NUMBER);
        Assets assets = job.assets(opening.withTextures(OpenOptions.TextureNeed.NONE));
        if (assets.requireKind(file) == AssetKind.FLAX) {
            document.putAll(
                    requests == null ? FlaxViews.samples(job, file, times) : FlaxViews.samplesAs(job, file, requests));
        } else {
            assets.open(file).ifPresent(asset -> {
                document.put("samples", requests == null ? sampleAt(asset) : sampleAs(asset, requests));
                document.putAll(PoseFile.writeSchedules(asset.rig()));
            });
        }
        return document;
    }

    private List<Object> sampleAt(Asset asset) {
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
        for (double seconds : times) {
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
