package dev.kiln.renderer.web;

import dev.kiln.atlas.Page;
import dev.kiln.image.AlphaMode;
import dev.kiln.rig.Event;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSString;
import org.teavm.jso.typedarrays.Int8Array;

/** Makes the plain JavaScript objects that index.d.ts declares. */
final class JsValues {
    /** Not a {@link Function}, whose result TeaVM would wrap in a Java object. */
    interface Conversion<T> {
        JSObject apply(T item);
    }

    private JsValues() {}

    @JSBody(script = "return [];")
    static native JSObject newArray();

    @JSBody(
            params = {"array", "item"},
            script = "array.push(item);")
    private static native void push(JSObject array, JSObject item);

    /** -1 for what is no array. */
    @JSBody(params = "array", script = "return Array.isArray(array) ? array.length : -1;")
    static native int length(JSObject array);

    @JSBody(
            params = {"array", "index"},
            script = "return array[index];")
    static native JSObject item(JSObject array, int index);

    @JSBody(
            params = {"array", "index", "item"},
            script = "return index < array.length && array[index] === item;")
    static native boolean holds(JSObject array, int index, JSObject item);

    static <T> JSObject array(List<T> items, Conversion<T> convert) {
        JSObject array = newArray();
        for (T item : items) {
            push(array, convert.apply(item));
        }
        return freeze(array);
    }

    static <T> JSObject names(List<T> items, Function<T, String> name) {
        return array(items, item -> JSString.valueOf(name.apply(item)));
    }

    static JSObject event(Event it) {
        return event(it.name(), it.intValue(), it.floatValue(), it.text(), it.audio(), it.volume(), it.balance());
    }

    @JSBody(
            params = {"name", "intValue", "floatValue", "text", "audio", "volume", "balance"},
            script = "return {name: name, intValue: intValue, floatValue: floatValue, text: text, audio: audio,"
                    + " volume: volume, balance: balance};")
    private static native JSObject event(
            String name,
            int intValue,
            double floatValue,
            String text,
            @Nullable String audio,
            double volume,
            double balance);

    /** The image is null for a page that lies beside the file. */
    static JSObject page(Page page, byte @Nullable [] image) {
        return page(
                page.file(),
                page.width(),
                page.height(),
                page.alpha() == AlphaMode.PREMULTIPLIED,
                page.sampling().magnify() == Page.Filter.NEAREST,
                page.sampling().minify().ordinal() > Page.Filter.LINEAR.ordinal(),
                image == null ? null : Int8Array.fromJavaArray(image));
    }

    @JSBody(
            params = {"file", "width", "height", "premultiplied", "nearest", "mipmaps", "image"},
            script = "return {file: file, width: width, height: height, premultiplied: premultiplied,"
                    + " nearest: nearest, mipmaps: mipmaps, image: image && new Uint8Array(image.buffer)};")
    private static native JSObject page(
            String file,
            int width,
            int height,
            boolean premultiplied,
            boolean nearest,
            boolean mipmaps,
            @Nullable Int8Array image);

    @JSBody(
            params = {"name", "parent", "length"},
            script = "return {name: name, parent: parent, length: length};")
    static native JSObject bone(String name, @Nullable String parent, double length);

    @JSBody(
            params = {"name", "bone"},
            script = "return {name: name, bone: bone};")
    static native JSObject slot(String name, String bone);

    @JSBody(
            params = {"name", "duration", "frameRate", "events"},
            script = "return {name: name, duration: duration, frameRate: frameRate, events: events};")
    static native JSObject animation(String name, double duration, double frameRate, JSObject events);

    @JSBody(
            params = {"time", "event"},
            script = "event.time = time; return event;")
    static native JSObject timed(double time, JSObject event);

    @JSBody(script = "return {x: 0, y: 0, width: 0, height: 0};")
    static native JSObject box();

    @JSBody(
            params = {"box", "x", "y", "width", "height"},
            script = "box.x = x; box.y = y; box.width = width; box.height = height; return box;")
    static native JSObject fillBox(JSObject box, double x, double y, double width, double height);

    @JSBody(params = "value", script = "return Object.freeze(value);")
    private static native JSObject freeze(JSObject value);
}
