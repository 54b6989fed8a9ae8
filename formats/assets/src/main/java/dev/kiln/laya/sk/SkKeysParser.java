package dev.kiln.laya.sk;

import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Decimals;
import dev.kiln.io.Limit;
import dev.kiln.laya.sk.SkFile.SkKey;
import dev.kiln.laya.sk.SkFile.SkNode;
import dev.kiln.rig.Floats;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the first two parts of a {@code .sk} file: the keys of its animations, and the formats of those keys. */
record SkKeysParser(SkBytes in, List<String> names, long formatsAt) {
    private static final int CURVES_IN_EACH_KEY = 2;

    /** An animation whose nodes are not yet sorted into bones, slots and constraints. */
    record Keyed(String name, float duration, List<SkNode> nodes, Location where) {}

    Keyed animation() {
        Location where = in.location();
        String name = in.pick(names, in.u16());
        float duration = in.number();
        if (duration < 0) {
            throw in.fault(Rule.KEY_TIME_INVALID, "animation \"" + name + "\" has a negative duration");
        }
        Limit.ANIMATION_SECONDS.check((long) (duration / 1000), where);
        return new Keyed(name, duration, in.list(in.u8(), this::node), where);
    }

    private SkNode node() {
        int nameIndex = in.i16();
        String name = nameIndex < 0 ? "" : in.pick(names, nameIndex);
        in.skip(Short.BYTES); // its parent, which has no effect
        int mode = in.u8();
        if (mode > CURVES_IN_EACH_KEY) {
            throw in.fault(Rule.CURVE_INVALID, "node \"" + name + "\" has the unknown interpolation mode " + mode);
        }
        long format = formatsAt + in.u32();
        int resume = in.position();
        in.seek(format);
        int width = in.u16();
        Floats shared = mode == CURVES_IN_EACH_KEY ? null : methods(width);
        in.seek(resume);
        byte[] extra = in.bytes(in.u16());
        List<SkKey> keys = in.list(in.u16(), () -> key(width, shared));
        if (keys.isEmpty()) {
            throw in.fault(Rule.MALFORMED_FILE, "node \"" + name + "\" has no key");
        }
        return new SkNode(name, extra.length == 0 ? 0 : extra[0], keys);
    }

    private Floats methods(int width) {
        float[] methods = new float[in.count(width, 1)];
        for (int i = 0; i < width; i++) {
            methods[i] = in.u8();
            if (SkKey.sizeOf(methods[i]) != 1) {
                throw in.fault(Rule.CURVE_INVALID, "interpolation method " + (int) methods[i] + " cannot stand here");
            }
        }
        return Floats.of(methods);
    }

    private SkKey key(int width, @Nullable Floats shared) {
        float span = in.number();
        Floats curves = shared != null ? shared : curves();
        return new SkKey(span, curves, in.numbers(width));
    }

    private Floats curves() {
        int count = in.u8();
        float[] curves = new float[Math.max(1, count)];
        curves[0] = in.number();
        if (curves[0] == SkKey.ALL_LINEAR || curves[0] == SkKey.ALL_HELD) {
            return Floats.of(curves[0]);
        }
        for (int i = 1; i < count; i++) {
            curves[i] = in.number();
        }
        for (int at = 0; at < curves.length; at += SkKey.sizeOf(curves[at])) {
            int size = SkKey.sizeOf(curves[at]);
            if (size == 0 || at + size > curves.length) {
                String method = Decimals.format(curves[at], 2);
                throw in.fault(Rule.CURVE_INVALID, "interpolation method " + method + " is unknown or cut short");
            }
        }
        return Floats.of(curves);
    }
}
