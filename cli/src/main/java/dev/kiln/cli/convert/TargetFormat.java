package dev.kiln.cli.convert;

import java.util.Locale;

/** The values of {@code --to}. */
public enum TargetFormat {
    KILN("Kiln"),
    SKEL("Skel"),
    LAYA_SK("LayaSk"),
    FLAX("Flax");

    private final String type;

    TargetFormat(String type) {
        this.type = type;
    }

    Target newTarget() {
        try {
            return Class.forName("dev.kiln.cli.convert." + type + "Target")
                    .asSubclass(Target.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** As on the command line, such as {@code laya-sk}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
