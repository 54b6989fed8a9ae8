package dev.kiln.asset;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.ImageSize;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.io.Limit;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Opens an image as a rig that shows it, one unit to the pixel and centred on the origin. */
final class ImageOpener implements Opener {
    @Override
    public Optional<AssetKind> recognize(Probe probe) {
        return Images.isImage(probe.head()) ? Optional.of(AssetKind.IMAGE) : Optional.empty();
    }

    @Override
    public Asset open(AssetKind kind, Probe probe, Assets assets) {
        Path file = probe.path();
        ImageSource image = ImageSource.onDisk(file, assets.inputs());
        ImageSize size = image.size();
        Limit.IMAGE_SIDE.check(Math.max(size.width(), size.height()), Location.of(file));
        AlphaMode alpha = Objects.requireNonNullElse(assets.options().alpha(), AlphaMode.STRAIGHT);
        String name = FileNames.baseName(file);
        Atlas atlas = new Atlas(
                List.of(new Page(FileNames.name(file), size.width(), size.height(), alpha)),
                List.of(Region.whole(name, 0, 0, 0, size.width(), size.height())),
                List.of());
        SpriteRig rig = new SpriteRig();
        rig.show(atlas.regions().get(0), 0, 0);
        Places places = new Places(file);
        return new Asset(file, kind, rig.build("image"), new Textures(atlas, List.of(image), places), places);
    }
}
