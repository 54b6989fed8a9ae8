package dev.kiln.renderer.web;

import dev.kiln.pose.DrawList;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;
import org.teavm.jso.JSProperty;
import org.teavm.jso.core.JSString;
import org.teavm.jso.typedarrays.Float32Array;
import org.teavm.jso.typedarrays.Int32Array;

/** The {@code DrawList} of index.d.ts. Its arrays are the Java list's own, not copies. */
public final class WebDrawList {
    /** By {@code Blend}'s ordinal. */
    private static final String[] BLENDS = {"normal", "additive", "multiply", "screen"};

    private final DrawList list;
    private final WebRig rig;

    WebDrawList(DrawList list, WebRig rig) {
        this.list = list;
        this.rig = rig;
    }

    @JSExport
    @JSProperty
    public Float32Array getVertices() {
        return Float32Array.fromJavaArray(list.vertices());
    }

    @JSExport
    @JSProperty
    public Int32Array getIndices() {
        return Int32Array.fromJavaArray(list.indices());
    }

    @JSExport
    @JSProperty
    public int getVertexCount() {
        return list.vertexCount();
    }

    @JSExport
    @JSProperty
    public int getIndexCount() {
        return list.indexCount();
    }

    @JSExport
    @JSProperty
    public int getBatchCount() {
        return list.batchCount();
    }

    @JSExport
    public int page(int batch) {
        return list.page(batch);
    }

    @JSExport
    public int start(int batch) {
        return list.start(batch);
    }

    @JSExport
    public int end(int batch) {
        return list.end(batch);
    }

    @JSExport
    public JSString blend(int batch) {
        return JSString.valueOf(BLENDS[list.blend(batch).ordinal()]);
    }

    @JSExport
    public int endOfSlot(JSObject slot) {
        return list.endOfSlot(rig.slotIndex(slot));
    }
}
