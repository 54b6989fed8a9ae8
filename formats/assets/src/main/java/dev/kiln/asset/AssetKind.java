package dev.kiln.asset;

import dev.kiln.diagnostic.Words;
import java.util.Arrays;
import java.util.Optional;

/** What a file or folder holds. */
public enum AssetKind {
    SPINE_JSON("Spine skeleton (JSON)"),
    SPINE_SKEL("Spine skeleton (binary)", "skel"),
    KILN("Kiln asset", "kiln"),
    LAYA_ANI("Laya timeline", "ani"),
    LAYA_EFC("Laya effect template", "efc"),
    LAYA_SCENE("Laya scene"),
    LAYA_SK("Laya skeleton", "sk"),
    LAYA_ATLAS("Laya atlas"),
    LAYA_LH("Laya 3 prefab"),
    LAYA_LS("Laya 3 scene"),
    /** Like a controller, it is a part of prefabs and does not open as a rig. */
    LAYA_MC("Laya 3 clip"),
    LAYA_MCC("Laya 3 controller"),
    SPX_SPRITE("Spx sprite"),
    SPX_PROJECT("Spx project"),
    /** One chunked file. It does not open as a rig. */
    FLAX("Flax asset", "flax"),
    FLAX_FOLDER("Flax character folder"),
    ATLAS("atlas", "atlas"),
    IMAGE("image", "png"),
    IMAGE_FOLDER("folder of frames"),
    IMAGE_LIST("list of frames");

    private final String title;
    private final String extension;

    AssetKind(String title) {
        this(title, "");
    }

    AssetKind(String title, String extension) {
        this.title = title;
        this.extension = extension;
    }

    /** The name in JSON output, such as {@code spine-json}. */
    public String id() {
        return Words.id(this);
    }

    /** The name for a person. */
    public String title() {
        return title;
    }

    /** The kind that a file with this extension must be, so that its own reader can say what is wrong with it. */
    static Optional<AssetKind> forExtension(String extension) {
        return Arrays.stream(values())
                .filter(kind -> !extension.isEmpty() && kind.extension.equals(extension))
                .findFirst();
    }
}
