package dev.kiln.flax.character;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.container.Guid;
import dev.kiln.flax.content.FlaxFile;
import dev.kiln.flax.content.FlaxTexture;
import dev.kiln.flax.content.Material;
import dev.kiln.flax.content.PixelFormat;
import dev.kiln.flax.content.SkinnedModel;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Rig;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A character folder that Kiln wrote, read back as a rig that poses as the engine would pose it. Geometry, motion,
 * visibility, order and pixels all come from what the engine reads; the labels only give the parts their names.
 */
@Internal
public record FlaxFolder(Rig rig, Textures textures) {
    /** Enough for the tables and the header of a model, up to the start of its metadata. */
    private static final int HEAD_BYTES = 1024;

    private static final int ID_OFFSET = 28;

    /** Whether a folder holds exactly one model that Kiln wrote. */
    public static boolean recognizes(Path folder, Inputs inputs) {
        // Only the listing counts as an input: a folder that was merely recognized may be an output to replace.
        return models(heads(folder, inputs, new Inputs())).size() == 1;
    }

    /**
     * Reads and checks a folder that {@link #recognizes}. Faults go to the diagnostics, and the one that ends the
     * reading is thrown as an {@link AssetException}.
     */
    public static FlaxFolder read(Path folder, Inputs inputs, boolean withTextures, Diagnostics diagnostics) {
        List<Source> heads = heads(folder, inputs, inputs);
        FolderFiles files = new FolderFiles(inputs, diagnostics);
        for (Source head : heads) {
            files.add(idOf(head), head.file());
        }
        FlaxFile modelFile = files.read(models(heads).get(0));
        SkinnedModel model = modelFile.content(SkinnedModel.class);
        SourceNames labels = SourceNames.of(modelFile);

        List<Material> materials = new ArrayList<>();
        for (SkinnedModel.MaterialSlot slot : model.materialSlots()) {
            materials.add(
                    slot.material().equals(Guid.NONE)
                            ? new Material(Guid.NONE, Blend.NORMAL)
                            : Material.read(
                                    files.find(
                                            slot.material().toString(),
                                            "the material \"" + slot.name() + "\"",
                                            modelFile),
                                    diagnostics));
        }
        Map<String, FlaxFile> clips = new LinkedHashMap<>();
        for (SourceNames.ClipLabel clip : labels.clips()) {
            clips.put(clip.name(), files.find(clip.id(), "the animation \"" + clip.name() + "\"", modelFile));
        }
        Rig rig = new CharacterRigBuilder(modelFile, labels, materials).make(clips);
        return new FlaxFolder(rig, withTextures ? textures(materials, files, modelFile) : Textures.none(folder));
    }

    private static Guid idOf(Source head) {
        ByteSlice id = ByteSlice.of(head.bytes()).slice(ID_OFFSET, 16);
        return new Guid(id.i32(0), id.i32(4), id.i32(8), id.i32(12));
    }

    private static List<Source> heads(Path folder, Inputs inputs, Inputs contents) {
        return inputs.list(folder).stream()
                .filter(file -> FileNames.extension(file).equals("flax") && inputs.isFile(file))
                .map(file -> contents.readHead(file, HEAD_BYTES))
                .filter(head -> head.bytes().length >= ID_OFFSET + 16)
                .toList();
    }

    private static List<Path> models(List<Source> heads) {
        return heads.stream()
                .filter(head -> new String(head.bytes(), StandardCharsets.ISO_8859_1).contains(SourceNames.SIGNATURE))
                .map(Source::file)
                .toList();
    }

    /** A page for each texture, with one region over all of it that is named by the texture's id. */
    private static Textures textures(List<Material> materials, FolderFiles files, FlaxFile model) {
        List<Page> pages = new ArrayList<>();
        List<Region> regions = new ArrayList<>();
        List<ImageSource> images = new ArrayList<>();
        for (Guid id : materials.stream()
                .map(Material::texture)
                .distinct()
                .filter(id -> !id.equals(Guid.NONE))
                .toList()) {
            FlaxFile file = files.find(id.toString(), "a material's texture", model);
            Pixels pixels = pixels(file);
            regions.add(Region.whole(id.toString(), pages.size(), 0, 0, pixels.width(), pixels.height()));
            pages.add(new Page(
                    FileNames.baseName(file.file()) + ".png", pixels.width(), pixels.height(), AlphaMode.STRAIGHT));
            images.add(ImageSource.within(file.file(), () -> Png.encode(pixels, Effort.FAST)));
        }
        return new Textures(new Atlas(pages, regions, List.of()), images, new Places(model.file()));
    }

    private static Pixels pixels(FlaxFile file) {
        FlaxTexture texture = file.content(FlaxTexture.class);
        if (texture.cube() || (texture.format() != PixelFormat.UNORM8_4 && texture.format() != PixelFormat.SRGB8_4)) {
            throw new AssetException(
                    Rule.FEATURE_UNSUPPORTED,
                    file.identity().where(),
                    "the texture is in " + PixelFormat.name(texture.format()) + ", and Kiln draws only flat 8-bit RGBA",
                    "Convert the source again.");
        }
        return new Pixels(
                texture.width(),
                texture.height(),
                AlphaMode.STRAIGHT,
                texture.mips().get(0).toArray());
    }
}
