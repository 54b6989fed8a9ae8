package dev.kiln.asset;

import dev.kiln.Internal;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Places;
import dev.kiln.io.FileNames;
import dev.kiln.rig.Rig;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * An opened file or folder.
 *
 * @param textures empty if it has none or they were not asked for
 * @param places where the rig's parts were read
 */
public record Asset(Path file, AssetKind kind, Rig rig, Textures textures, Places places) {
    /** What outputs are named after: the file's base name, or the folder's name for a folder or its index. */
    public String name() {
        return nameOf(file, kind);
    }

    /** See {@link #name}. */
    @Internal
    public static String nameOf(Path file, AssetKind kind) {
        Path absolute = FileNames.absolute(file);
        if (Files.isDirectory(absolute)) {
            return FileNames.name(absolute);
        }
        boolean spx = kind == AssetKind.SPX_SPRITE || kind == AssetKind.SPX_PROJECT;
        String base = FileNames.baseName(absolute);
        return spx && base.equalsIgnoreCase("index") ? FileNames.name(FileNames.folder(absolute)) : base;
    }
}
