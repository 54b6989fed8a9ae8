package dev.kiln.bench;

import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Rig;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One pose a frame, at 60 frames a second: the keys, the constraints, and the vertices of every attachment shown. */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 2, time = 1)
public class Posing {
    @Param("fixtures/demo/cinder.json")
    public String file;

    @Param("walk")
    public String name;

    private Sampler sampler;
    private Animation animation;
    private float[] vertices;
    private int slots;
    private long frame;

    @Setup
    public void load() {
        Rig rig = Assets.load(Path.of(file), OpenOptions.DEFAULT).rig();
        CompiledRig compiled = CompiledRig.of(rig);
        sampler = new Sampler(compiled, List.of());
        animation = rig.animation(name).orElseThrow();
        vertices = new float[2 * compiled.mostVertices()];
        slots = rig.slots().size();
    }

    @Benchmark
    public float[] pose() {
        Pose pose = sampler.at(animation, frame++ / 60.0 % animation.duration());
        for (int place = 0; place < slots; place++) {
            pose.worldVertices(pose.slotAt(place), vertices);
        }
        return vertices;
    }
}
