package dev.kiln.flax.bake;

import dev.kiln.files.Inputs;
import dev.kiln.flax.content.FlaxColorSpace;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.Vertices;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;

class BakingProperties {
    /** Chains of bones that turn, shear, flip and vanish, with weights, switches and draw orders at random. */
    @net.jqwik.api.Property(tries = 25, seed = "8")
    void anyRigComesBackWithinTheTolerance(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Puppet puppet = new Puppet();
        List<Timeline> timelines = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            int bone = puppet.bone(
                    "b" + i, random.nextInt(i + 1), spread(random, 80), spread(random, 80), spread(random, 180));
            timelines.add(curve(random, Property.ROTATE, bone, 400));
            timelines.add(curve(random, random.nextBoolean() ? Property.SCALE : Property.SHEAR, bone, 2));
            int slot = puppet.slot("s" + i, bone, Puppet.quad("quad"), Puppet.mesh("mesh", weighted(random, bone + 1)));
            timelines.add(new Timeline.Attachments(
                    slot,
                    List.of(
                            new Timeline.AttachmentKey(random.nextFloat() / 2, "mesh"),
                            new Timeline.AttachmentKey(0.5f + random.nextFloat() / 2, null))));
        }
        List<Integer> order = new ArrayList<>(List.of(0, 1, 2, 3, 4));
        List<Timeline.OrderKey> orders = new ArrayList<>();
        for (int i = 1; i <= 3; i++) {
            Collections.shuffle(order, random);
            orders.add(new Timeline.OrderKey(
                    i / 4f, Ints.of(order.stream().mapToInt(Integer::intValue).toArray())));
        }
        timelines.add(new Timeline.DrawOrder(Ints.EMPTY, orders));
        puppet.play(timelines.toArray(Timeline[]::new));

        double tolerance = random.nextBoolean() ? 0.05 : 2;
        double fps = List.of(7.5, 29.97, 30.0).get(random.nextInt(3));
        Path folder = Files.createTempDirectory("kiln-flax");
        try {
            puppet.bake(
                            folder,
                            new FlaxSettings("puppet", "", tolerance, fps, List.of(), 0, null, FlaxColorSpace.GAMMA))
                    .matchesWithin(tolerance);
        } finally {
            for (Path file : new Inputs().list(folder)) {
                Files.delete(file);
            }
            Files.delete(folder);
        }
    }

    private static float spread(Random random, float reach) {
        return (2 * random.nextFloat() - 1) * reach;
    }

    private static Timeline curve(Random random, Property property, int bone, float reach) {
        List<Key> keys = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            float[] values = new float[property.channels()];
            Arrays.fill(values, spread(random, reach));
            values[0] = random.nextInt(5) == 0 ? 0 : spread(random, reach);
            keys.add(new Key(
                    (i + random.nextInt(2) * random.nextFloat()) / 4,
                    Floats.of(values),
                    random.nextInt(3) == 0 ? Curve.STEPPED : Curve.LINEAR));
        }
        return new Timeline.Values(property, bone, keys);
    }

    private static Vertices weighted(Random random, int boneCount) {
        int[] counts = random.ints(4, 1, 6).toArray();
        int total = IntStream.of(counts).sum();
        FloatBuffer positions = FloatBuffer.allocate(2 * total);
        FloatBuffer weights = FloatBuffer.allocate(total);
        for (int count : counts) {
            for (int i = 0; i < count; i++) {
                positions.put(spread(random, 60)).put(spread(random, 60));
                weights.put(1f / count);
            }
        }
        return new Vertices(
                Floats.of(positions.array()),
                Ints.of(counts),
                Ints.of(random.ints(total, 0, boneCount).toArray()),
                Floats.of(weights.array()));
    }
}
