package dev.kiln.diff;

import dev.kiln.diagnostic.Words;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Color;
import dev.kiln.rig.Constraint;
import java.lang.reflect.RecordComponent;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The properties of one part. */
final class PartTraits {
    /** Components that are lengths or angles, which exports round more coarsely. */
    private static final Set<String> LENGTHS = Set.of(
            "x",
            "y",
            "rotation",
            "shearX",
            "shearY",
            "length",
            "width",
            "height",
            "softness",
            "limit",
            "offset",
            "max",
            "from");

    /** What a property is called. In an animation it has the part that is keyed as its target. */
    record Label(String property, @Nullable PartName target) {
        String describe() {
            return target == null ? property : property + " of " + target.describe();
        }

        // Java links a record's own equals and hashCode on first use, which is slow in a short command.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Label that && property.equals(that.property) && Objects.equals(target, that.target);
        }

        @Override
        public int hashCode() {
            return property.hashCode() * 31 + Objects.hashCode(target);
        }
    }

    final PartName name;

    /** The part of the rig, by which {@link Places} knows it. */
    final Object source;

    /** Its name in its own rig, before any rename. */
    final String ownName;

    final Map<Label, Trait> traits = new LinkedHashMap<>();

    PartTraits(PartName name, String ownName, Object source) {
        this.name = name;
        this.ownName = ownName;
        this.source = source;
    }

    PartTraits put(String property, Trait trait) {
        traits.put(new Label(property, null), trait);
        return this;
    }

    PartTraits word(String property, String word, String usual) {
        return put(property, new Trait.Defaulted(new Trait.Word(word), word.equals(usual)));
    }

    PartTraits flag(String property, boolean value) {
        return word(property, Boolean.toString(value), "false");
    }

    PartTraits number(String property, float value, float usual, double slack) {
        return put(property, new Trait.Defaulted(new Trait.Numbers(value, slack), value == usual));
    }

    PartTraits color(String property, Color color) {
        return word(property, HexFormat.of().toHexDigits(color.toRgba()), "ffffffff");
    }

    /**
     * Adds every float, flag and enum of a record of the model, and of the records in it, so that none can be
     * overlooked. Ints and strings are left to the caller, since they may stand for other parts.
     */
    PartTraits components(String prefix, Object part) {
        for (RecordComponent component : part.getClass().getRecordComponents()) {
            String property = prefix + words(component.getName());
            Object value = read(component, part);
            if (value instanceof Float number) {
                float usual = component.getName().startsWith("scale") ? 1 : 0;
                number(
                        property,
                        number,
                        usual,
                        LENGTHS.contains(component.getName()) ? Trait.LENGTH_SLACK : Trait.RATIO_SLACK);
            } else if (value instanceof Boolean on) {
                flag(property, on);
            } else if (value instanceof Enum<?> choice) {
                word(
                        property,
                        Words.id(choice),
                        Words.id(choice.getDeclaringClass().getEnumConstants()[0]));
            } else if (value instanceof Bone.Local || value instanceof Constraint.IkFlags) {
                components(prefix, value);
            }
        }
        return this;
    }

    private static @Nullable Object read(RecordComponent component, Object part) {
        try {
            return component.getAccessor().invoke(part);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("The model's records are public", e);
        }
    }

    /** From "scaleX" to "scale x". */
    private static String words(String camelCase) {
        StringBuilder words = new StringBuilder();
        for (int at = 0; at < camelCase.length(); at++) {
            char letter = camelCase.charAt(at);
            words.append(Character.isUpperCase(letter) ? " " : "").append(Character.toLowerCase(letter));
        }
        return words.toString();
    }

    static String words(Enum<?> constant) {
        return Words.id(constant).replace('-', ' ');
    }
}
