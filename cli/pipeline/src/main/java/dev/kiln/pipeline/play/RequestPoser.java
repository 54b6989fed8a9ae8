package dev.kiln.pipeline.play;

import dev.kiln.Internal;
import dev.kiln.asset.Asset;
import dev.kiln.compare.PoseFile;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Poses an asset for the samples of a pose file. */
@Internal
public final class RequestPoser implements Function<PoseFile.Request, Pose> {
    private final Asset asset;
    private final CompiledRig compiled;
    private final Map<List<String>, Sampler> samplerOfSkin = new HashMap<>();

    public RequestPoser(Asset asset) {
        this.asset = asset;
        compiled = CompiledRig.of(asset.rig());
    }

    @Override
    public Pose apply(PoseFile.Request request) {
        Sampler sampler = samplerOfSkin.computeIfAbsent(
                Stream.ofNullable(request.skin()).toList(),
                names -> new Sampler(compiled, NameLookup.skins(asset, names)));
        String name = request.animation();
        Animation animation = name == null ? null : NameLookup.animation(asset, name);
        return sampler.at(animation, request.secondsIn(animation));
    }
}
