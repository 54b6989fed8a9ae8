package dev.kiln.renderer.web;

import java.util.ArrayList;
import java.util.List;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSString;

/** Java's string for each name of a rig, so that a call by name allocates and hashes nothing. */
final class NameTable {
    private final List<String> names = new ArrayList<>();
    private final JSObject indexes = newMap();

    void add(String name) {
        if (find(indexes, JSString.valueOf(name)) < 0) {
            put(indexes, name, names.size());
        }
        names.add(name);
    }

    /** Any other value becomes text, for the runtime to refuse as an unknown name. */
    String get(JSObject name) {
        int index = find(indexes, name);
        return index < 0 ? text(name) : names.get(index);
    }

    /** How many names were added before its first time; -1 if it never was. */
    int indexOf(JSObject name) {
        return find(indexes, name);
    }

    @JSBody(script = "return new Map();")
    private static native JSObject newMap();

    @JSBody(
            params = {"map", "name", "index"},
            script = "map.set(name, index + 1);")
    private static native void put(JSObject map, String name, int index);

    @JSBody(
            params = {"map", "name"},
            script = "return (map.get(name) | 0) - 1;")
    private static native int find(JSObject map, JSObject name);

    @JSBody(params = "value", script = "return String(value);")
    static native String text(JSObject value);
}
