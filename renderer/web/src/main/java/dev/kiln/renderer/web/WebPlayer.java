package dev.kiln.renderer.web;

import dev.kiln.pose.DrawList;
import dev.kiln.pose.Player;
import dev.kiln.pose.Tessellator;
import dev.kiln.pose.WorldTransform;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;
import org.teavm.jso.JSProperty;
import org.teavm.jso.typedarrays.Float32Array;

/** The {@code Player} of index.d.ts. */
public final class WebPlayer {
    private final WebRig rig;
    private final NameTable names;
    private final Player player;
    private final WebListeners listeners = new WebListeners();
    private final Map<WorldTransform, WebTransform> transforms = new HashMap<>();
    private final JSObject bounds = JsValues.box();
    // Its own, so that a renderer can hold the lists of many players until it draws.
    private @Nullable Tessellator tessellator;
    private @Nullable WebDrawList drawList;

    WebPlayer(WebRig rig) {
        this.rig = rig;
        names = rig.names;
        player = rig.compiled.createPlayer();
        player.setListener(listeners);
    }

    @JSExport
    @JSProperty
    public WebRig getRig() {
        return rig;
    }

    @JSExport
    public void setSkins(JSObject skins) {
        if (JsValues.length(skins) < 0) {
            throw new IllegalArgumentException("setSkins takes an array of names");
        }
        String[] chosen = new String[JsValues.length(skins)];
        for (int i = 0; i < chosen.length; i++) {
            chosen[i] = names.get(JsValues.item(skins, i));
        }
        player.setSkins(chosen);
    }

    @JSExport
    public void setDefaultMix(double seconds) {
        player.setDefaultMix(seconds);
    }

    @JSExport
    public void setMix(JSObject from, JSObject to, double seconds) {
        player.setMix(names.get(from), names.get(to), seconds);
    }

    @JSExport
    public void setListener(JSObject listener) {
        listeners.set(listener);
    }

    @JSExport
    public void addListener(JSObject listener) {
        listeners.add(listener);
    }

    @JSExport
    public void removeListener(JSObject listener) {
        listeners.remove(listener);
    }

    @JSExport
    public WebPlayback play(double track, JSObject animation) {
        return listeners.wrap(player.play(trackNumber(track), names.get(animation)));
    }

    @JSExport
    public WebPlayback queue(double track, JSObject animation) {
        return listeners.wrap(player.queue(trackNumber(track), names.get(animation)));
    }

    @JSExport
    public void stop(double track, double mixSeconds) {
        player.stop(trackNumber(track), mixSeconds);
    }

    @JSExport
    public void update(double seconds) {
        player.update(seconds);
    }

    @JSExport
    public void setPosition(double x, double y) {
        player.setPosition(x, y);
    }

    @JSExport
    public void setScale(double x, double y) {
        player.setScale(x, y);
    }

    @JSExport
    public void movePhysics(double dx, double dy) {
        player.movePhysics(dx, dy);
    }

    @JSExport
    public void resetPhysics() {
        player.resetPhysics();
    }

    @JSExport
    public void moveBone(JSObject bone, double x, double y) {
        player.moveBone(names.get(bone), x, y);
    }

    @JSExport
    public void moveIkTarget(JSObject constraint, double x, double y) {
        player.moveIkTarget(names.get(constraint), x, y);
    }

    @JSExport
    public void offsetBone(JSObject bone, double dx, double dy) {
        player.offsetBone(names.get(bone), dx, dy);
    }

    @JSExport
    public void rotateBone(JSObject bone, double degrees) {
        player.rotateBone(names.get(bone), degrees);
    }

    @JSExport
    public void scaleBone(JSObject bone, double x, double y) {
        player.scaleBone(names.get(bone), x, y);
    }

    @JSExport
    public void releaseBone(JSObject bone) {
        player.releaseBone(names.get(bone));
    }

    @JSExport
    public void releaseIkTarget(JSObject constraint) {
        player.releaseIkTarget(names.get(constraint));
    }

    @JSExport
    public void setAttachment(JSObject slot, JSObject key) {
        player.setAttachment(names.get(slot), key == null ? null : names.get(key));
    }

    @JSExport
    public void releaseAttachment(JSObject slot) {
        player.releaseAttachment(names.get(slot));
    }

    @JSExport
    public void setTint(double red, double green, double blue, double alpha) {
        player.setTint(red, green, blue, alpha);
    }

    @JSExport
    public void setSlotTint(JSObject slot, double red, double green, double blue, double alpha) {
        player.setSlotTint(names.get(slot), red, green, blue, alpha);
    }

    @JSExport
    public WebTransform bone(JSObject name) {
        return transforms.computeIfAbsent(player.bone(names.get(name)), WebTransform::new);
    }

    @JSExport
    public WebTransform point(JSObject slot, JSObject key) {
        return transforms.computeIfAbsent(player.point(names.get(slot), names.get(key)), WebTransform::new);
    }

    @JSExport
    public boolean isActive(JSObject bone) {
        return player.pose().isActive(rig.compiled.boneIndex(names.get(bone)));
    }

    @JSExport
    public @Nullable String attachment(JSObject slot) {
        return player.attachment(names.get(slot));
    }

    @JSExport
    public Float32Array vertices(JSObject slot) {
        return Float32Array.fromJavaArray(player.vertices(rig.slotIndex(slot)));
    }

    @JSExport
    public JSObject bounds() {
        float[] box = player.bounds();
        return JsValues.fillBox(bounds, box[0], box[1], box[2], box[3]);
    }

    @JSExport
    public @Nullable String hitTest(double x, double y) {
        return player.hitTest(x, y);
    }

    @JSExport
    public @Nullable String hitTestSegment(double fromX, double fromY, double toX, double toY) {
        return player.hitTestSegment(fromX, fromY, toX, toY);
    }

    @JSExport
    public WebDrawList draw() {
        if (tessellator == null) {
            tessellator = rig.createTessellator();
        }
        DrawList list = tessellator.draw(player.pose());
        if (drawList == null) {
            drawList = new WebDrawList(list, rig);
        }
        return drawList;
    }

    private static int trackNumber(double track) {
        if (track != (int) track) {
            throw new IllegalArgumentException("The track must be a whole number");
        }
        return (int) track;
    }
}
