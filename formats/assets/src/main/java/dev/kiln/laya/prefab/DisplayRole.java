package dev.kiln.laya.prefab;

/** What a node of LayaAir 3 is to Kiln, by its type. */
enum DisplayRole {
    SPRITE("texture"),
    /** It only holds others, and without a size is as large as they reach. */
    GROUP(""),
    IMAGE("skin"),
    /** The GImage of 3.3, which takes its picture's size unless it is told not to. */
    WIDGET_IMAGE("src"),
    /** Its skin has a strip for each state. */
    BUTTON("skin"),
    /** Its skin is a grid of frames. */
    CLIP("skin"),
    /** Its picture is fitted into it, and drawn by a {@link #FITTED} child. */
    LOADER("src"),
    /** The game fills it from a template, which does not show. */
    LIST(""),
    /** A component whose own content Kiln does not draw. */
    OTHER(""),
    /** Added by Kiln: the picture of the {@link #LOADER} above it. */
    FITTED(""),
    /** Added by Kiln: the label of the node above it. */
    TEXT("");

    /** The property that names its picture; empty if it has none. */
    final String picture;

    DisplayRole(String picture) {
        this.picture = picture;
    }

    static DisplayRole of(String type) {
        return switch (type) {
            case "Sprite", "Text", "Input", "Scene", "Area2D", "GTextField", "GTextInput" -> SPRITE;
            case "GWidget", "GBox", "GPanel", "GButton", "GLabel", "GComboBox", "GWindow" -> SPRITE;
            case "GProgressBar", "GSlider", "GScrollBar", "Label" -> SPRITE;
            case "Box", "View", "Dialog", "HBox", "VBox", "Panel", "ViewStack", "UIComponent" -> GROUP;
            case "Image", "TextInput", "TextArea" -> IMAGE;
            case "GImage", "GMovieClip" -> WIDGET_IMAGE;
            case "Button", "CheckBox", "Radio" -> BUTTON;
            case "Clip" -> CLIP;
            case "GLoader" -> LOADER;
            case "List", "Tree", "GList", "GTree" -> LIST;
            default -> OTHER;
        };
    }

    boolean isAdded() {
        return this == FITTED || this == TEXT;
    }
}
