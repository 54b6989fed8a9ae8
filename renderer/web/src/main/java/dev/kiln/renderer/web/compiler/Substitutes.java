package dev.kiln.renderer.web.compiler;

import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Location;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Path;
import java.util.Locale;
import org.teavm.jso.JSBody;

/** Called in place of methods that are missing, slow or large in JavaScript. */
@SuppressWarnings("DoNotCallSuggester")
final class Substitutes {
    /** Names the class of the original. For an instance method, the first parameter here is the instance. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface For {
        String value();

        boolean isStatic() default true;
    }

    private Substitutes() {}

    static float toFloat(float value) {
        return fround(value);
    }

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

    /** BigDecimal is a fifth of the core's size. */
    @For("dev.kiln.io.Decimals")
    static String format(double value, int places) {
        return toFixed(value, places);
    }

    @JSBody(
            params = {"value", "places"},
            script = "return String(+value.toFixed(places));")
    private static native String toFixed(double value, int places);

    @For(value = "java.lang.String", isStatic = false)
    static String toLowerCase(String text, Locale unused) {
        return lowerCase(text);
    }

    @JSBody(params = "text", script = "return text.toLowerCase();")
    private static native String lowerCase(String text);

    @JSBody(params = "value", script = "return Math.fround(value);")
    private static native float fround(float value);
}
