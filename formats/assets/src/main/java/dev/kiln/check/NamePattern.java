package dev.kiln.check;

import dev.kiln.diagnostic.Location;
import dev.kiln.files.Glob;
import java.text.Normalizer;

/** A pattern of {@code kiln.json} for paths or animations, with its place. It matches across Unicode forms. */
record NamePattern(String text, Glob glob, Location where) {
    static NamePattern of(String text, Location where) {
        return new NamePattern(text, new Glob(composed(text)), where);
    }

    boolean matches(String name) {
        return glob.matches(composed(name));
    }

    boolean covers(String path) {
        return glob.covers(composed(path));
    }

    /** The folders before the first wildcard; the whole path if it has none. */
    String fixedStart() {
        String plain = text.split("[*?{]", -1)[0];
        return plain.equals(text) ? text : plain.substring(0, plain.lastIndexOf('/') + 1);
    }

    private static String composed(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }
}
