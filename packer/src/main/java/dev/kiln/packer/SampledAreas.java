package dev.kiln.packer;

import dev.kiln.atlas.Region;
import dev.kiln.files.NameVariants;
import dev.kiln.image.Pixels;
import dev.kiln.packer.layout.TexelMask;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What some skeletons sample of each image. A mesh shows its neighbours if that is trimmed away or given to them. */
final class SampledAreas {
    /** The {@link TexelMask#addTriangle reach} of the pixels that a mesh touches, and of those that filtering reads. */
    static final double TOUCHED = 0.5;

    static final double FILTERED = 1;

    private static final Use UNUSED = new Use();

    private static final class Use {
        final List<Attachment.Mesh> meshes = new ArrayList<>();
        /** All of its stored rectangle is drawn. */
        boolean asRectangle;
        /** A mesh spans whatever is stored, so nothing may be trimmed. */
        boolean untrimmed;
    }

    /** By the composed form of the name, since a file system may store accents apart from their letters. */
    private final Map<String, Use> uses = new HashMap<>();

    SampledAreas(List<Rig> rigs) {
        for (Rig rig : rigs) {
            for (Skin skin : rig.skins()) {
                for (Skin.Entry entry : skin.entries()) {
                    if (entry.attachment() instanceof Attachment.Textured drawn) {
                        add(rig, drawn);
                    }
                }
            }
        }
    }

    private void add(Rig rig, Attachment.Textured drawn) {
        for (int frame = 0; frame < drawn.picture().frameCount(); frame++) {
            Use use = uses.computeIfAbsent(NameVariants.composed(drawn.picture().regionName(frame)), it -> new Use());
            if (drawn instanceof Attachment.Quad) {
                use.asRectangle = true;
            } else if (rig.has(Behaviour.MESH_IGNORES_TRIM)) {
                use.asRectangle = true;
                use.untrimmed = true;
            } else {
                use.meshes.add(rig.geometryOf(drawn));
            }
        }
    }

    private Use useOf(String name) {
        return uses.isEmpty() ? UNUSED : uses.getOrDefault(NameVariants.composed(name), UNUSED);
    }

    boolean isUsed(String name) {
        return useOf(name) != UNUSED;
    }

    /** Whether only meshes draw the image, so that the rest of its rectangle may hold others. */
    boolean hasOutline(String name) {
        return isUsed(name) && !useOf(name).asRectangle;
    }

    boolean spansStoredRectangle(String name) {
        return useOf(name).untrimmed;
    }

    /** The pixels of the named image that trimming must keep; empty if no mesh uses it. */
    PixelRect sampled(String name, int width, int height) {
        Use use = useOf(name);
        PixelRect bounds = use.untrimmed ? new PixelRect(0, 0, width, height) : PixelRect.EMPTY;
        for (Attachment.Mesh mesh : use.meshes) {
            Floats uvs = mesh.uvs();
            for (int i = 0; i < uvs.size(); i += 2) {
                double x = Math.max(0, Math.min(1, uvs.get(i))) * (double) width;
                double y = Math.max(0, Math.min(1, uvs.get(i + 1))) * (double) height;
                bounds = bounds.union(new PixelRect((int) x, (int) y, (int) Math.ceil(x), (int) Math.ceil(y)));
            }
        }
        return bounds;
    }

    /** Adds the pixels within reach of the image's meshes to a mask of what was left of it after trimming. */
    void cover(String name, Region.Trim trim, double reach, TexelMask mask) {
        double[] corners = new double[6];
        for (Attachment.Mesh mesh : useOf(name).meshes) {
            Ints triangles = mesh.triangles();
            for (int i = 0; i < triangles.size(); i++) {
                int uv = 2 * triangles.get(i);
                corners[2 * (i % 3)] = (double) mesh.uvs().get(uv) * trim.sourceWidth() - trim.left();
                corners[2 * (i % 3) + 1] = (double) mesh.uvs().get(uv + 1) * trim.sourceHeight() - trim.top();
                if (i % 3 == 2) {
                    mask.addTriangle(corners, reach);
                }
            }
        }
    }

    /** Clears what the meshes never read of an untrimmed image, if it {@link #hasOutline has an outline}. */
    void clearOutsideOutline(String name, Pixels image) {
        if (hasOutline(name)) {
            TexelMask read = new TexelMask(image.width(), image.height());
            cover(name, new Region.Trim(0, 0, image.width(), image.height()), FILTERED, read);
            clearOutside(read, image);
        }
    }

    static void clearOutside(TexelMask kept, Pixels image) {
        int width = image.width();
        for (int y = 0; y < image.height(); y++) {
            BitSet row = kept.row(y);
            int start = row.nextClearBit(0);
            while (start < width) {
                int end = start < row.length() ? row.nextSetBit(start) : width;
                Arrays.fill(image.rgba(), 4 * (y * width + start), 4 * (y * width + end), (byte) 0);
                start = row.nextClearBit(end);
            }
        }
    }
}
