package dev.kiln.laya.sk;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.ByteReader;
import dev.kiln.io.Decimals;
import dev.kiln.io.Source;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** The fields that {@code .sk} files are made of. */
final class SkBytes extends ByteReader {
    SkBytes(Source source) {
        super(source, ByteOrder.LITTLE_ENDIAN, Rule.MALFORMED_FILE);
    }

    AssetException fault(Rule rule, String problem) {
        return fault(rule, problem, "The file is damaged; convert it aga");
    }

    String text() {
        return new String(bytes(u16()), StandardCharsets.UTF_8);
    }

    /** Names joined by line breaks. */
    List<String> names() {
        return List.of(text().split("\n", -1));
    }

    String pick(List<String> names, int index) {
        if (index >= names.size()) {
            throw fault(Rule.MALFORMED_FILE, "name " + index + " is wanted, but the list has " + names.size());
        }
        return names.get(index);
    }

    float number() {
        float value = f32();
        if (!Float.isFinite(value)) {
            throw fault(Rule.VALUE_NOT_FINITE, "a number is " + value);
        }
        return value;
    }

    /** A number that the IDE leaves as NaN when its source does not give it. */
    float numberOr(float fallback) {
        float value = f32();
        return Float.isFinite(value) ? value : fallback;
    }

    Floats numbers(int count) {
        float[] values = new float[count(count, Float.BYTES)];
        for (int i = 0; i < values.length; i++) {
            values[i] = number();
        }
        return Floats.of(values);
    }

    /** A 16-bit count, and that many 16-bit numbers. */
    Ints shorts() {
        int[] values = new int[count(u16(), Short.BYTES)];
        Arrays.setAll(values, i -> u16());
        return Ints.of(values);
    }

    /** Checks an index that was just read. */
    int index(int index, int count, String noun) {
        if (index < 0 || index >= count) {
            throw fault(
                    Rule.REFERENCE_MISSING,
                    noun + " " + index + " is named, but the skeleton has " + Decimals.count(count, noun));
        }
        return index;
    }

    <T> List<T> list(int count, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        for (int left = count(count, 1); left > 0; left--) {
            items.add(item.get());
        }
        return items;
    }
}
