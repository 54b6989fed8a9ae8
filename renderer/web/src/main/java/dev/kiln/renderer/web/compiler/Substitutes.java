package dev.kiln.renderer.web.compiler;

import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Path;
import org.teavm.jso.JSBody;
import org.teavm.jso.typedarrays.Float64Array;

/** Called in place of methods that are missing, slow or large in JavaScript. */
final class Substitutes {
    /** Names the class of the original. For an instance method, the first parameter here is the instance. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface For {
        String value();

        boolean isStatic() default true;
    }

    private Substitutes() {}

    /** A page cannot ask. The limit on decompressed bytes still holds. */
    @For("dev.kiln.io.Limit")
    static void checkHeap(long bytes, Location where) {}

    /** Without the place, since bytes have no path. */
    @For(value = "dev.kiln.diagnostic.Diagnostic", isStatic = false)
    static String toString(Diagnostic fault) {
        return fault.message();
    }

    /** The only path is null. */
    @For(value = "java.nio.file.Path", isStatic = false)
    static boolean equals(Path path, Object other) {
        return true;
    }

    /** Follows each float operation. A transformer cannot add a call to a script itself. */
    static float toFloat(float value) {
        return Script.round(value);
    }

    @For("dev.kiln.rig.Floats")
    static float round(double value) {
        return Script.round(value);
    }

    @For("dev.kiln.pose.SolverMath")
    static void copyAll(double[] from, double[] to) {
        Script.copy(Float64Array.fromJavaArray(from), Float64Array.fromJavaArray(to));
    }

    @For("dev.kiln.pose.SolverMath")
    static void copyAll(int[] from, int[] to) {
        for (int i = 0; i < to.length; i++) {
            to[i] = from[i];
        }
    }

    @For("dev.kiln.pose.SolverMath")
    static void copyAll(Object[] from, Object[] to) {
        for (int i = 0; i < to.length; i++) {
            to[i] = from[i];
        }
    }

    /** A rule is its name here, which keeps the hundred that the player never reports out. */
    @For(value = "dev.kiln.diagnostic.Rule", isStatic = false)
    static String id(Rule rule) {
        return Script.toId((String) (Object) rule);
    }

    /** Stands for a rule that is no error. It has no body, so the build fails if the player can reach one. */
    static native Rule warningsAreNotSupported();

    @For(value = "dev.kiln.diagnostic.Rule", isStatic = false)
    static Severity defaultSeverity(Rule rule) {
        return Severity.ERROR;
    }

    // The rest are for messages. They keep BigDecimal, Locale and the printing of numbers out.

    @For("dev.kiln.io.Decimals")
    static String format(double value, int places) {
        return Script.toFixed(value, places);
    }

    @For("dev.kiln.diagnostic.Words")
    static String id(Enum<?> constant) {
        return Script.toId(constant.name());
    }

    @For(value = "java.lang.StringBuilder", isStatic = false)
    static StringBuilder append(StringBuilder text, float value) {
        return text.append(Script.toFixed(value, 6));
    }

    @For(value = "java.lang.StringBuilder", isStatic = false)
    static StringBuilder append(StringBuilder text, long value) {
        return text.append(Script.toFixed((double) value, 0));
    }

    @For(value = "java.lang.StringBuilder", isStatic = false)
    static StringBuilder append(StringBuilder text, int value) {
        return text.append(Script.toFixed(value, 0));
    }

    static final class Script {
        private Script() {}

        @JSBody(params = "value", script = "return Math.fround(value);")
        static native float round(double value);

        @JSBody(
                params = {"value", "places"},
                script = "return String(+value.toFixed(places));")
        static native String toFixed(double value, int places);

        @JSBody(
                params = {"from", "to"},
                script = "to.set(from);")
        static native void copy(Float64Array from, Float64Array to);

        @JSBody(params = "name", script = "return name.toLowerCase().replaceAll('_', '-');")
        static native String toId(String name);
    }
}
