package dev.kiln.laya.timeline;

/** What a node of a scene is to Kiln, by its type. */
enum SceneRole {
    /** A plain sprite, which knows no anchors and no layout. */
    SPRITE,
    /** A component that only holds others, and is as large as they reach. */
    GROUP,
    IMAGE,
    /** A component whose skin has a strip for each state, of which the first shows. */
    BUTTON,
    /** A component whose skin is a grid of frames, of which one shows. */
    CLIP,
    /** A component whose own content Kiln does not draw. Its children are drawn. */
    OTHER_COMPONENT,
    /** Likewise, for a kind of sprite. */
    OTHER_SPRITE,
    /** Not in the display list: a script, a mask, a list's template or a drawing command. */
    UNLISTED;

    static SceneRole of(TimelineNode node) {
        if (isMask(node) || "render".equals(node.text("renderType"))) {
            return UNLISTED;
        }
        return switch (node.type()) {
            case "Sprite", "GraphicNode", "Text", TimelineNode.LABEL -> SPRITE;
            case "View", "Scene", "Dialog", "Box", "Label", "" -> GROUP;
            case "Image", "TextInput", "TextArea" -> IMAGE;
            case "Button", "CheckBox", "Radio" -> BUTTON;
            case "Clip" -> CLIP;
            case "Animation", "SkeletonPlayer", "Particle2D", "HTMLDivElement" -> OTHER_SPRITE;
            case "Script", "Graphic", "Rect", "Circle", "Pie", "Line", "Lines", "Poly", "Curves", "Texture" -> UNLISTED;
            case "FillTexture", "FillText" -> UNLISTED;
            // The type of a root is often a class of the game that extends View or Dialog.
            default -> node.parent() < 0 ? GROUP : OTHER_COMPONENT;
        };
    }

    static boolean isMask(TimelineNode node) {
        return node.parent() >= 0 && ("mask".equals(node.text("renderType")) || "mask".equals(node.text("name")));
    }

    boolean isComponent() {
        return this != SPRITE && this != OTHER_SPRITE && this != UNLISTED;
    }

    boolean drawsSkin() {
        return this == IMAGE || this == BUTTON || this == CLIP;
    }
}
