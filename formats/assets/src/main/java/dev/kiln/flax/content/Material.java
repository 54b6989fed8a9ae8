package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.container.FileFaults;
import dev.kiln.flax.container.FlaxContainer;
import dev.kiln.flax.container.FlaxOutput;
import dev.kiln.flax.container.Guid;
import dev.kiln.flax.container.StoredAsset;
import dev.kiln.flax.content.Surface.Kind;
import dev.kiln.flax.content.Surface.Link;
import dev.kiln.rig.Blend;
import java.util.List;
import java.util.Map;

/** An unlit, two-sided material that shows one texture. The editor generates its shader on first load. */
@Internal
public record Material(Guid texture, Blend blend) {
    static final String TYPE_NAME = "FlaxEngine.Material";

    private static final int VERSION = 20;
    private static final int SURFACE_SLOT = 14;
    private static final int BLEND_OFFSET = 5;

    /** By the engine's number, counted from 1; 0 is opaque. */
    private static final List<Blend> BLENDS = List.of(Blend.NORMAL, Blend.ADDITIVE, Blend.MULTIPLY);

    private static final int NO_DEPTH_WRITE = 8;
    private static final int TWO_SIDED = 2;
    private static final float MASK_THRESHOLD = 0.3f;
    private static final float OPACITY_THRESHOLD = 0.12f;
    private static final int GREATEST_TESSELLATION = 15;

    private static final int MATERIAL_NODE = 1;
    private static final int EMISSIVE_BOX = 3;
    private static final int OPACITY_BOX = 9;
    private static final int TEXTURE_NODE = 2;
    private static final int COLOR_BOX = 1;
    private static final int ALPHA_BOX = 5;

    /** The engine has no screen mode; adding comes nearest. */
    public static Blend nearest(Blend blend) {
        return blend == Blend.SCREEN ? Blend.ADDITIVE : blend;
    }

    public FlaxContainer toContainer(Guid id) {
        // Zeros mean: no shader generated yet, the surface domain, unlit, and no special usage.
        FlaxOutput header = new FlaxOutput().zeros(BLEND_OFFSET).u8(1 + BLENDS.indexOf(blend));
        header.zeros(6).i32(NO_DEPTH_WRITE).zeros(3).u8(TWO_SIDED);
        header.floats(MASK_THRESHOLD, OPACITY_THRESHOLD).i32(0).i32(GREATEST_TESSELLATION);
        Map<Integer, ByteSlice> chunks = Map.of(SURFACE_SLOT, SurfaceWriter.write(surface()));
        return FlaxContainer.of(id, TYPE_NAME, VERSION, header.toBytes(), ByteSlice.EMPTY, chunks);
    }

    private Surface surface() {
        int one = GraphValue.FLOAT;
        int three = GraphValue.VEC3;
        List<Surface.Box> inputs = SurfaceWriter.boxes(
                Map.of(EMISSIVE_BOX, new Link(TEXTURE_NODE, COLOR_BOX), OPACITY_BOX, new Link(TEXTURE_NODE, ALPHA_BOX)),
                new int[] {
                    GraphValue.VOID, three, one, three, one, one, one, one, three, one, one, three, one, three, three
                });
        List<Surface.Box> sampler = SurfaceWriter.boxes(
                Map.of(
                        COLOR_BOX,
                        new Link(MATERIAL_NODE, EMISSIVE_BOX),
                        ALPHA_BOX,
                        new Link(MATERIAL_NODE, OPACITY_BOX)),
                new int[] {GraphValue.VEC2, GraphValue.VEC4, one, one, one, one, GraphValue.OBJECT});
        return new Surface(
                List.of(),
                List.of(
                        new Surface.Node(MATERIAL_NODE, Kind.MATERIAL, List.of(), inputs),
                        new Surface.Node(TEXTURE_NODE, Kind.TEXTURE, List.of(GraphValue.of(texture)), sampler)));
    }

    /** Finds the blend mode and the one texture of a material. Throws an {@link AssetException} for any other. */
    public static Material read(FlaxFile file, Diagnostics diagnostics) {
        StoredAsset asset = new StoredAsset(file.file(), file.container(), file.header(), new FileFaults(diagnostics));
        List<Guid> textures = asset
                .readChunk(SURFACE_SLOT, "the material's graph", in -> SurfaceReader.read(in, new Places(file.file())))
                .stream()
                .flatMap(surface -> surface.nodesOf(Kind.TEXTURE).stream())
                .flatMap(node -> node.asset().stream())
                .toList();
        ByteSlice header = file.header().customData();
        int blend = header.size() > BLEND_OFFSET ? header.u8(BLEND_OFFSET) : 0;
        if (!file.typeName().equals(TYPE_NAME) || textures.size() != 1 || blend < 1 || blend > BLENDS.size()) {
            throw new AssetException(
                    Rule.FEATURE_UNSUPPORTED,
                    asset.location(),
                    "this is not a transparent material with one texture, so Kiln cannot draw it",
                    "Convert the source again.");
        }
        return new Material(textures.get(0), BLENDS.get(blend - 1));
    }
}
