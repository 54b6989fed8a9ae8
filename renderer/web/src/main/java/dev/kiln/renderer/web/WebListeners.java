package dev.kiln.renderer.web;

import dev.kiln.pose.Playback;
import dev.kiln.pose.Player;
import dev.kiln.rig.Event;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.platform.Platform;

/** Passes a player's calls on to JavaScript listeners, with the playback object that the caller was given. */
final class WebListeners implements Player.Listener {
    private final JSObject playbacks = newWeakMap();
    /** Replaced and never changed, since a listener may remove itself. */
    private JSObject listeners = JsValues.newArray();

    private @Nullable JSObject latestSet;

    WebPlayback wrap(Playback playback) {
        return known(playbacks, Platform.getPlatformObject(playback), new WebPlayback(playback));
    }

    /** Leaves those that were added, such as the element's own. */
    void set(JSObject listener) {
        listeners = replace(listeners, latestSet, listener);
        latestSet = listener;
    }

    void add(JSObject listener) {
        listeners = replace(listeners, listener, listener);
    }

    void remove(JSObject listener) {
        listeners = replace(listeners, listener, null);
    }

    @Override
    public void start(Playback playback) {
        call(listeners, "start", wrap(playback), null);
    }

    @Override
    public void complete(Playback playback) {
        call(listeners, "complete", wrap(playback), null);
    }

    @Override
    public void end(Playback playback) {
        call(listeners, "end", wrap(playback), null);
    }

    @Override
    public void event(Playback playback, Event event) {
        call(listeners, "event", wrap(playback), JsValues.event(event));
    }

    @JSBody(script = "return new WeakMap();")
    private static native JSObject newWeakMap();

    @JSBody(
            params = {"map", "key", "value"},
            script = "return map.get(key) || (map.set(key, value), value);")
    private static native WebPlayback known(JSObject map, JSObject key, WebPlayback value);

    @JSBody(
            params = {"all", "old", "next"},
            script = "return all.filter(function(it) { return it !== old; }).concat(next || []);")
    private static native JSObject replace(JSObject all, @Nullable JSObject old, @Nullable JSObject next);

    @JSBody(
            params = {"all", "method", "playback", "event"},
            script = "for (var i = 0; i < all.length; i++) if (all[i][method]) all[i][method](playback, event);")
    private static native void call(JSObject all, String method, WebPlayback playback, @Nullable JSObject event);
}
