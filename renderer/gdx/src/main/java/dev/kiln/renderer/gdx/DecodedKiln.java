package dev.kiln.renderer.gdx;

import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.compact.KilnFile;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.pose.CompiledRig;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Rig;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The part of loading that needs no OpenGL, and so may run on any thread. */
record DecodedKiln(CompiledRig rig, Atlas atlas, List<PageTextureData> pages) {
    static DecodedKiln of(FileHandle file, PageDecoder decoder) {
        KilnFile kiln = KilnFile.of(read(file));
        Rig rig = kiln.rig();
        Atlas atlas = kiln.atlas();
        if (atlas.pages().isEmpty() && hasPictures(rig)) {
            throw new GdxRuntimeException(file.path() + " has no pages; convert it without --no-textures");
        }
        DecodedKiln decoded = new DecodedKiln(CompiledRig.of(rig), atlas, new ArrayList<>());
        for (Page page : atlas.pages()) {
            int index = decoded.pages.size();
            Supplier<Source> image = kiln.embedsImages()
                    ? () -> new Source(kiln.path(), kiln.pageImage(index))
                    : () -> read(file.sibling(FileNames.relative(FileNames.folder(kiln.path()), kiln.pagePath(page))));
            decoded.pages.add(new PageTextureData(page, image, decoder));
        }
        try {
            decoded.pages.forEach(PageTextureData::prepare);
        } catch (RuntimeException e) {
            decoded.discard();
            throw e;
        }
        return decoded;
    }

    private static Source read(FileHandle file) {
        return new Source(Paths.get(file.path()), file.readBytes());
    }

    private static boolean hasPictures(Rig rig) {
        return rig.skins().stream()
                .flatMap(skin -> skin.entries().stream())
                .anyMatch(entry -> entry.attachment() instanceof Attachment.Textured);
    }

    /** Frees the pixels, if loading does not go on. */
    void discard() {
        pages.forEach(PageTextureData::discard);
    }
}
