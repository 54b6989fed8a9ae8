package dev.kiln.pose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kiln.geometry.Cubic;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyCurveTest {
    @Test
    void agreesWithAWalkThroughEveryKeyAndSegment() {
        Random random = new Random(7);
        for (int round = 0; round < 500; round++) {
            List<Key> keys = unevenKeys(random);
            KeyCurve curve = curveOf(keys);
            for (Key key : keys) {
                for (float seconds : new float[] {key.seconds(), key.seconds() + random.nextFloat() / 50, 1e9f}) {
                    assertThat(curve.value(seconds)).isCloseTo(walk(keys, seconds), within(1e-6));
                }
            }
        }
    }

    @Test
    void holdsAnOnlyKeyWithTheSignOfItsZero() {
        KeyCurve curve = curveOf(List.of(new Key(2, Floats.of(-0f), Curve.LINEAR)));

        assertThat(curve.start).isEqualTo(2);
        assertThat(1 / curve.value(2)).isNegative();
        assertThat(1 / curve.value(Float.POSITIVE_INFINITY)).isNegative();
    }

    private static KeyCurve curveOf(List<Key> keys) {
        return new KeyCurve(new Timeline.Values(Property.ROTATE, 0, keys), 0);
    }

    /** Crowds of keys between long pauses, some at one time, and handles that reach past their keys. */
    private static List<Key> unevenKeys(Random random) {
        List<Key> keys = new ArrayList<>();
        float seconds = random.nextFloat();
        for (int left = 1 + random.nextInt(30); left > 0; left--) {
            float gap = new float[] {0, 0.02f, 0.02f, 0.02f, 0.3f, 40}[random.nextInt(6)];
            Floats handles = Floats.of(
                    seconds + gap * random.nextFloat(-2, 3),
                    random.nextFloat(),
                    seconds + gap * random.nextFloat(-2, 3),
                    random.nextFloat());
            Curve curve = List.of(Curve.LINEAR, Curve.STEPPED, new Curve.Bezier(handles))
                    .get(random.nextInt(3));
            keys.add(new Key(seconds, Floats.of(random.nextFloat()), curve));
            seconds += gap;
        }
        return keys;
    }

    private static double walk(List<Key> keys, float seconds) {
        int index = keys.size() - 1;
        while (keys.get(index).seconds() > seconds) {
            index--;
        }
        Key key = keys.get(index);
        double time = key.seconds();
        double value = key.values().get(0);
        if (index == keys.size() - 1 || key.toNext() instanceof Curve.Stepped) {
            return value;
        }
        Key next = keys.get(index + 1);
        for (int segment = 1; ; segment++) {
            float endTime = next.seconds();
            float endValue = next.values().get(0);
            if (key.toNext() instanceof Curve.Bezier bezier) {
                Floats handles = bezier.handles();
                endTime = (float) Cubic.at(key.seconds(), handles.get(0), handles.get(2), endTime, segment / 10.0);
                endValue =
                        (float) Cubic.at(key.values().get(0), handles.get(1), handles.get(3), endValue, segment / 10.0);
            }
            if (endTime >= seconds) {
                return endTime == time ? value : value + (endValue - value) * (seconds - time) / (endTime - time);
            }
            time = endTime;
            value = endValue;
        }
    }
}
