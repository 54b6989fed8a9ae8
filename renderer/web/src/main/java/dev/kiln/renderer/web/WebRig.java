package dev.kiln.renderer.web;

import dev.kiln.atlas.Atlas;
import dev.kiln.compact.KilnFile;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Tessellator;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Event;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;
import org.teavm.jso.JSProperty;

/** The {@code Rig} of index.d.ts. */
public final class WebRig {
    final CompiledRig compiled;
    final NameTable names = new NameTable();

    private final Rig rig;
    private final Atlas atlas;
    private final int slotCount;
    private final JSObject bones;
    private final JSObject slots;
    private final JSObject skins;
    private final JSObject animations;
    private final JSObject events;
    private final JSObject ikConstraints;
    private final JSObject pages;

    private int latestSlot;
    private @Nullable Tessellator tessellator;

    WebRig(KilnFile file) {
        rig = file.rig();
        compiled = CompiledRig.of(rig);
        atlas = file.atlas();
        slotCount = rig.slots().size();
        slots = list(rig.slots(), Slot::name);
        bones = list(rig.bones(), Bone::name);
        skins = list(rig.skins(), Skin::name);
        animations = list(rig.animations(), Animation::name);
        events = list(rig.events(), Event::name);
        ikConstraints = list(
                rig.constraints().stream()
                        .filter(it -> it instanceof Constraint.Ik)
                        .toList(),
                Constraint::name);
        rig.skins().forEach(skin -> skin.entries().forEach(entry -> names.add(entry.key())));
        Iterator<Supplier<byte[]>> images = file.embeddedImages(atlas).iterator();
        pages = JsValues.array(
                atlas.pages(),
                page -> JsValues.page(page, images.hasNext() ? images.next().get() : null));
    }

    /** The slots' names are the first in the table. */
    int slotIndex(JSObject name) {
        // Slots are often read in turn.
        int index = JsValues.holds(slots, latestSlot + 1, name) ? latestSlot + 1 : names.indexOf(name);
        latestSlot = index >= 0 && index < slotCount ? index : compiled.slotIndex(names.get(name));
        return latestSlot;
    }

    Tessellator createTessellator() {
        tessellator = tessellator == null ? new Tessellator(compiled, atlas) : new Tessellator(tessellator);
        return tessellator;
    }

    private <T> JSObject list(List<T> parts, Function<T, String> name) {
        parts.forEach(part -> names.add(name.apply(part)));
        return JsValues.names(parts, name);
    }

    @JSExport
    @JSProperty
    public JSObject getBones() {
        return bones;
    }

    @JSExport
    @JSProperty
    public JSObject getSlots() {
        return slots;
    }

    @JSExport
    @JSProperty
    public JSObject getSkins() {
        return skins;
    }

    @JSExport
    @JSProperty
    public JSObject getAnimations() {
        return animations;
    }

    @JSExport
    @JSProperty
    public JSObject getEvents() {
        return events;
    }

    @JSExport
    @JSProperty
    public JSObject getIkConstraints() {
        return ikConstraints;
    }

    @JSExport
    @JSProperty
    public JSObject getPages() {
        return pages;
    }

    @JSExport
    @JSProperty("hasPhysics")
    public boolean hasPhysics() {
        return rig.hasPhysics();
    }

    @JSExport
    public JSObject bone(JSObject name) {
        Bone bone = rig.bones().get(compiled.boneIndex(names.get(name)));
        String parent =
                bone.parent() < 0 ? null : rig.bones().get(bone.parent()).name();
        return JsValues.bone(bone.name(), parent, bone.length());
    }

    @JSExport
    public JSObject slot(JSObject name) {
        Slot slot = rig.slots().get(slotIndex(name));
        return JsValues.slot(slot.name(), rig.bones().get(slot.bone()).name());
    }

    @JSExport
    public JSObject animation(JSObject name) {
        String wanted = names.get(name);
        Animation found = rig.animation(wanted)
                .orElseThrow(() -> new IllegalArgumentException("The rig has no animation \"" + wanted + "\""));
        JSObject keys =
                JsValues.array(found.events(), key -> JsValues.timed(key.seconds(), JsValues.event(key.event())));
        return JsValues.animation(wanted, found.duration(), found.frameRate(), keys);
    }

    @JSExport
    public JSObject attachments(JSObject slot) {
        int index = slotIndex(slot);
        List<String> keys = new ArrayList<>();
        for (Skin skin : rig.skins()) {
            for (Skin.Entry entry : skin.entries()) {
                if (entry.slot() == index && !keys.contains(entry.key())) {
                    keys.add(entry.key());
                }
            }
        }
        return JsValues.names(keys, key -> key);
    }

    @JSExport
    public WebPlayer createPlayer() {
        return new WebPlayer(this);
    }
}
