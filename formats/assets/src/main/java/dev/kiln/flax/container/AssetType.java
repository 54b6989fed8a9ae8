package dev.kiln.flax.container;

import dev.kiln.Internal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The types of asset whose content Kiln knows, with the serialized versions that it reads. */
@Internal
public enum AssetType {
    ANIMATION("Animation"),
    SKINNED_MODEL("SkinnedModel"),
    ANIMATION_GRAPH("AnimationGraph"),
    ANIMATION_GRAPH_FUNCTION("AnimationGraphFunction"),
    TEXTURE("Texture"),
    SPRITE_ATLAS("SpriteAtlas");

    private final String shortName;

    AssetType(String shortName) {
        this.shortName = shortName;
    }

    public static Optional<AssetType> named(String typeName) {
        return Arrays.stream(values())
                .filter(type -> type.typeName().equals(typeName))
                .findFirst();
    }

    public String shortName() {
        return shortName;
    }

    public String typeName() {
        return "FlaxEngine." + shortName;
    }

    /** Oldest first. */
    public List<Integer> versions() {
        return switch (this) {
            case ANIMATION, ANIMATION_GRAPH, ANIMATION_GRAPH_FUNCTION -> List.of(1);
            case SKINNED_MODEL -> List.of(4, 5, 30);
            case TEXTURE, SPRITE_ATLAS -> List.of(4);
        };
    }
}
