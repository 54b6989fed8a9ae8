package dev.kiln.packer;

import dev.kiln.rig.Attachment;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the meshes of some skeletons sample of each image. A mesh shows its neighbours if that is trimmed away. */
final class SampledAreas {
    /** In fractions of the untrimmed image, v down. */
    private record Span(float leastU, float leastV, float mostU, float mostV) {
        static final Span WHOLE = new Span(0, 0, 1, 1);

        Span union(Span other) {
            return new Span(
                    Math.min(leastU, other.leastU),
                    Math.min(leastV, other.leastV),
                    Math.max(mostU, other.mostU),
                    Math.max(mostV, other.mostV));
        }
    }

    private final Map<String, Span> spans = new HashMap<>();

    SampledAreas(List<Rig> rigs) {
        for (Rig rig : rigs) {
            for (Skin skin : rig.skins()) {
                for (Skin.Entry entry : skin.entries()) {
                    if (entry.attachment() instanceof Attachment.Textured drawn
                            && !(drawn instanceof Attachment.Quad)) {
                        add(
                                drawn.picture(),
                                rig.has(Behaviour.MESH_IGNORES_TRIM),
                                rig.geometryOf(drawn).uvs());
                    }
                }
            }
        }
    }

    private void add(Picture picture, boolean needsWhole, Floats uvs) {
        Span span = needsWhole ? Span.WHOLE : new Span(1, 1, 0, 0);
        for (int i = 0; i < uvs.size(); i += 2) {
            span = span.union(new Span(uvs.get(i), uvs.get(i + 1), uvs.get(i), uvs.get(i + 1)));
        }
        for (int frame = 0; frame < picture.frameCount(); frame++) {
            spans.merge(composed(picture.regionName(frame)), span, Span::union);
        }
    }

    /** A file system may store a name's accents apart from its letters. */
    private static String composed(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }

    /** The pixels of the named image that must stay; empty if no mesh uses it. */
    PixelRect sampled(String name, int width, int height) {
        Span span = spans.get(composed(name));
        if (span == null) {
            return PixelRect.EMPTY;
        }
        return new PixelRect(
                (int) Math.max(0, Math.floor((double) span.leastU * width)),
                (int) Math.max(0, Math.floor((double) span.leastV * height)),
                (int) Math.min(width, Math.ceil((double) span.mostU * width)),
                (int) Math.min(height, Math.ceil((double) span.mostV * height)));
    }
}
