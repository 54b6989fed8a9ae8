package dev.kiln.flax.content;

import dev.kiln.Internal;
import java.util.List;

/** What each vertex of a buffer holds. */
@Internal
public record VertexLayout(List<Element> elements) {
    public static final int POSITION = 1;
    static final int NORMAL = 3;
    static final int TANGENT = 4;
    public static final int BONES = 5;
    public static final int WEIGHTS = 6;
    public static final int UV = 7;

    /** The only layout of model versions 4 and 5. */
    public static final VertexLayout FIXED = skinned(PixelFormat.HALF_2, PixelFormat.UINT8_4, PixelFormat.HALF_4);

    /**
     * One field of a vertex.
     *
     * @param offset in bytes; 0 means straight after the element before
     */
    record Element(int meaning, int slot, int offset, int perInstance, int format) {}

    /** The editor's order of elements, in the given formats. */
    public static VertexLayout skinned(int uvFormat, int bonesFormat, int weightsFormat) {
        return new VertexLayout(List.of(
                new Element(POSITION, 0, 0, 0, PixelFormat.FLOAT_3),
                new Element(UV, 0, 0, 0, uvFormat),
                new Element(NORMAL, 0, 0, 0, PixelFormat.UNORM_10_10_10_2),
                new Element(TANGENT, 0, 0, 0, PixelFormat.UNORM_10_10_10_2),
                new Element(BONES, 0, 0, 0, bonesFormat),
                new Element(WEIGHTS, 0, 0, 0, weightsFormat)));
    }

    int stride() {
        int stride = 0;
        for (int i = 0; i < elements.size(); i++) {
            stride = Math.max(
                    stride, offsetOf(i) + PixelFormat.bytesEach(elements.get(i).format()));
        }
        return stride;
    }

    int offsetOf(int element) {
        int start = 0;
        int end = 0;
        for (Element each : elements.subList(0, element + 1)) {
            start = each.offset() == 0 ? end : each.offset();
            end = start + PixelFormat.bytesEach(each.format());
        }
        return start;
    }
}
