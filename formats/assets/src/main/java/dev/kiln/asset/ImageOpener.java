package dev.kiln.asset;

import dev.kiln.atlas.LooseImage;
import dev.kiln.atlas.Textures;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.Optional;

/** Opens an image as a rig that shows it, one unit to the pixel and centred on the origin. */
final class ImageOpener implements Opener {
    @Override
    public Optional<AssetKind> recognize(FileProbe probe) {
        return Images.isImage(probe.head()) ? Optional.of(AssetKind.IMAGE) : Optional.empty();
    }

    @Override
    public Asset open(AssetKind kind, FileProbe probe, Assets assets) {
        Path file = probe.path();
        AlphaMode alpha = Optional.ofNullable(assets.options().alpha())
                .or(ImageSource.onDisk(file, assets.inputs())::notedAlpha)
                .orElse(AlphaMode.STRAIGHT);
        Textures textures = LooseImage.onDisk(file, assets.inputs(), alpha).asTextures(FileNames.baseName(file));
        SpriteRig rig = new SpriteRig();
        rig.show(textures.atlas().regions().get(0), 0, 0);
        return new Asset(file, kind, rig.build("image"), textures, textures.places());
    }
}
