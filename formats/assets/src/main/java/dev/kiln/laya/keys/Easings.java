package dev.kiln.laya.keys;

import dev.kiln.Internal;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;

/** The easing functions that a timeline key can name. Each maps progress from 0 to 1 onto about the same range. */
@Internal
public final class Easings {
    public static final DoubleUnaryOperator LINEAR = t -> t;

    private static final double OVERSHOOT = 1.70158;
    private static final double ELASTIC_PERIOD = 0.3;
    private static final double[] BOUNCE_MIDDLES = {0, 1.5, 2.25, 2.625};
    private static final double[] BOUNCE_FLOORS = {0, 0.75, 0.9375, 0.984375};
    private static final Map<String, DoubleUnaryOperator> BY_NAME = table();

    private Easings() {}

    public static Optional<DoubleUnaryOperator> named(String name) {
        return Optional.ofNullable(BY_NAME.get(name));
    }

    public static Set<String> names() {
        return BY_NAME.keySet();
    }

    private static Map<String, DoubleUnaryOperator> table() {
        Map<String, DoubleUnaryOperator> table = new TreeMap<>();
        table.put("linearNone", LINEAR);
        addFamily(table, "linear", LINEAR);
        addFamily(table, "quad", t -> t * t);
        addFamily(table, "cubic", t -> t * t * t);
        addFamily(table, "quart", t -> t * t * t * t);
        addFamily(table, "quint", t -> t * t * t * t * t);
        addFamily(table, "strong", t -> t * t * t * t * t);
        addFamily(table, "sine", t -> 1 - StrictMath.cos(Math.PI * t / 2));
        addFamily(table, "circ", t -> 1 - Math.sqrt(1 - t * t));
        addFamily(table, "expo", Easings::exponential);
        addFamily(table, "back", t -> back(t, OVERSHOOT));
        addFamily(table, "elastic", t -> elastic(t, ELASTIC_PERIOD));
        addFamily(table, "bounce", t -> 1 - bounceOut(1 - t));
        // The engine's three exceptions to the pattern of a family.
        table.put("expoIn", t -> t == 0 ? 0 : exponential(t) - 0.001);
        table.put("backInOut", inAndOut(t -> back(t, OVERSHOOT * 1.525)));
        table.put("elasticInOut", inAndOut(t -> elastic(t, ELASTIC_PERIOD * 1.5)));
        return Collections.unmodifiableMap(table);
    }

    private static void addFamily(Map<String, DoubleUnaryOperator> table, String family, DoubleUnaryOperator in) {
        table.put(family + "In", in);
        table.put(family + "Out", t -> 1 - in.applyAsDouble(1 - t));
        table.put(family + "InOut", inAndOut(in));
    }

    private static DoubleUnaryOperator inAndOut(DoubleUnaryOperator in) {
        return t -> t < 0.5 ? in.applyAsDouble(2 * t) / 2 : 1 - in.applyAsDouble(2 - 2 * t) / 2;
    }

    private static double exponential(double t) {
        return t == 0 ? 0 : StrictMath.pow(2, 10 * (t - 1));
    }

    private static double back(double t, double overshoot) {
        return t * t * ((overshoot + 1) * t - overshoot);
    }

    private static double elastic(double t, double period) {
        return t == 1 ? 1 : -exponential(t) * StrictMath.sin(2 * Math.PI * (t - 1 - period / 4) / period);
    }

    /** Four parabolas of one width parameter, each with its own middle and its lowest point nearer to 1. */
    private static double bounceOut(double t) {
        double time = t * 2.75;
        int arc = time < 1 ? 0 : time < 2 ? 1 : time < 2.5 ? 2 : 3;
        double fromMiddle = time - BOUNCE_MIDDLES[arc];
        return fromMiddle * fromMiddle + BOUNCE_FLOORS[arc];
    }
}
