package dev.kiln.renderer.web;

import dev.kiln.pose.Playback;
import dev.kiln.pose.Wrap;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;
import org.teavm.jso.JSProperty;

/** The {@code Playback} of index.d.ts. */
public final class WebPlayback {
    private final Playback playback;

    WebPlayback(Playback playback) {
        this.playback = playback;
    }

    @JSExport
    @JSProperty
    public String getAnimation() {
        return playback.animation().name();
    }

    @JSExport
    @JSProperty
    public double getDuration() {
        return playback.animation().duration();
    }

    @JSExport
    @JSProperty
    public int getTrack() {
        return playback.track();
    }

    @JSExport
    @JSProperty
    public double getTime() {
        return playback.time();
    }

    @JSExport
    @JSProperty("isFinished")
    public boolean isFinished() {
        return playback.isFinished();
    }

    @JSExport
    public WebPlayback loop(boolean looping) {
        playback.loop(looping);
        return this;
    }

    @JSExport
    public WebPlayback wrap(JSObject direction) {
        playback.wrap(
                switch (NameTable.text(direction)) {
                    case "forward" -> Wrap.FORWARD;
                    case "reverse" -> Wrap.REVERSE;
                    case "pingpong" -> Wrap.PINGPONG;
                    default -> throw new IllegalArgumentException("The wrap is forward, reverse or pingpong");
                });
        return this;
    }

    @JSExport
    public WebPlayback speed(double factor) {
        playback.speed(factor);
        return this;
    }

    @JSExport
    public WebPlayback alpha(double share) {
        playback.alpha(share);
        return this;
    }

    @JSExport
    public WebPlayback additive(boolean adds) {
        playback.additive(adds);
        return this;
    }

    @JSExport
    public WebPlayback mix(double seconds) {
        playback.mix(seconds);
        return this;
    }

    @JSExport
    public WebPlayback startAt(double seconds) {
        playback.startAt(seconds);
        return this;
    }

    @JSExport
    public WebPlayback startAtFrame(int frame) {
        playback.startAtFrame(frame);
        return this;
    }

    @JSExport
    public WebPlayback startAtLabel(JSObject name) {
        playback.startAtLabel(NameTable.text(name));
        return this;
    }
}
