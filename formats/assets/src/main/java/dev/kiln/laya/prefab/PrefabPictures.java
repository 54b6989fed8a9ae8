package dev.kiln.laya.prefab;

import dev.kiln.diagnostic.Location;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.label.Labels;
import dev.kiln.laya.node.NodeImage;
import dev.kiln.laya.node.NodeImages;
import dev.kiln.laya.project.ImageSettings;
import dev.kiln.laya.project.LayaProject;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The images and labels of one prefab. */
final class PrefabPictures {
    /** An image at its natural size. */
    record Skin(NodeImage image, ImageSettings settings) {}

    final NodeImages images;
    final Labels labels;

    private final LayaProject project;
    private final Map<String, Optional<Skin>> skins = new HashMap<>();
    private Labels.@Nullable Defaults defaults;

    PrefabPictures(LayaContext context, LayaProject project) {
        this.project = project;
        images = new NodeImages(context, (url, where) -> Optional.empty());
        labels = new Labels(context, images, project::fonts, this::defaults);
    }

    private Labels.Defaults defaults() {
        if (defaults == null) {
            defaults = project.labelDefaults();
        }
        return defaults;
    }

    /** A missing image is reported once, at the first place that asks for it. */
    Optional<Skin> skin(String url, Location where) {
        return skins.computeIfAbsent(
                url,
                unused -> project.image(url, where).map(found -> {
                    String fileName = found.path().substring(found.path().lastIndexOf('/') + 1);
                    return new Skin(images.add(fileName, found.path(), found.image(), 1), found.settings());
                }));
    }
}
