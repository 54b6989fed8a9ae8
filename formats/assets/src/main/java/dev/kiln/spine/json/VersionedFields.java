package dev.kiln.spine.json;

import static dev.kiln.spine.version.SpineVersion.V2_1;
import static dev.kiln.spine.version.SpineVersion.V3_0;
import static dev.kiln.spine.version.SpineVersion.V3_2;
import static dev.kiln.spine.version.SpineVersion.V3_3;
import static dev.kiln.spine.version.SpineVersion.V3_4;
import static dev.kiln.spine.version.SpineVersion.V3_5;
import static dev.kiln.spine.version.SpineVersion.V3_6;
import static dev.kiln.spine.version.SpineVersion.V3_7;
import static dev.kiln.spine.version.SpineVersion.V3_8;
import static dev.kiln.spine.version.SpineVersion.V4_0;
import static dev.kiln.spine.version.SpineVersion.V4_1;
import static dev.kiln.spine.version.SpineVersion.V4_2;
import static dev.kiln.spine.version.SpineVersion.V4_3;

import dev.kiln.json.Json;
import dev.kiln.spine.version.SpineVersion;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The JSON fields that only some versions have. The runtime of any other version drops them without a word. */
final class VersionedFields {
    /**
     * Fields that the versions from {@code first} to {@code last} have.
     *
     * @param owner part of the noun that the reader has for the object
     */
    private record Row(String owner, SpineVersion first, SpineVersion last, List<String> keys) {
        Row(String owner, SpineVersion first, SpineVersion last, String keys) {
            this(owner, first, last, List.of(keys.split(" ")));
        }
    }

    private static final List<Row> ROWS = List.of(
            new Row("a skeleton", V2_1, V4_2, "ik"),
            new Row("a skeleton", V3_0, V4_2, "transform"),
            new Row("a skeleton", V3_3, V4_2, "path"),
            new Row("a skeleton", V4_2, V4_2, "physics"),
            new Row("a skeleton", V4_3, V4_3, "constraints"),
            new Row("the header", V4_2, V4_3, "referenceScale"),
            new Row("a bone", V2_1, V2_1, "flipX flipY"),
            new Row("a bone", V2_1, V3_4, "inheritScale inheritRotation"),
            new Row("a bone", V3_2, V4_3, "shearX shearY"),
            new Row("a bone", V3_5, V4_1, "transform"),
            new Row("a slot", V2_1, V2_1, "additive"),
            new Row("", V2_1, V3_2, "ffd"),
            new Row("a bone", V4_2, V4_3, "inherit"),
            new Row("", V3_8, V4_3, "skin softness"),
            new Row("an event", V3_7, V4_3, "audio"),
            new Row("", V3_7, V4_3, "compress stretch"),
            new Row("", V3_0, V3_8, "translateMix"),
            new Row("", V3_2, V3_8, "rotateMix scaleMix shearMix"),
            new Row("", V4_0, V4_3, "mixRotate mixX mixY mixScaleX mixScaleY mixShearY"),
            new Row("a constraint", V3_7, V4_2, "uniform"),
            new Row("a constraint", V2_1, V4_2, "target"),
            new Row("a constraint", V3_5, V4_2, "order"),
            new Row("a constraint", V3_6, V4_2, "local relative"),
            new Row("a constraint", V4_3, V4_3, "scaleY source slot properties localSource localTarget additive clamp"),
            new Row("a skin", V4_2, V4_3, "physics"),
            new Row("a skin", V4_3, V4_3, "slider"),
            new Row("an attachment of", V4_1, V4_3, "sequence timelines"),
            new Row("an attachment of", V2_1, V4_0, "deform"),
            new Row("an attachment of", V2_1, V4_2, "parent"),
            new Row("an attachment of", V4_3, V4_3, "source slot convex inverse"),
            new Row("an animation", V3_3, V3_7, "paths"),
            new Row("an animation", V3_8, V4_3, "path"),
            new Row("an animation", V2_1, V3_8, "draworder"),
            new Row("an animation", V2_1, V4_0, "deform"),
            new Row("an animation", V4_1, V4_3, "attachments"),
            new Row("an animation", V4_2, V4_3, "physics"),
            new Row("an animation", V4_3, V4_3, "slider drawOrderFolder"),
            new Row("key", V2_1, V3_8, "angle position spacing"),
            new Row("key", V3_8, V3_8, "c2 c3 c4"),
            new Row("key", V4_0, V4_3, "value"));

    /** Tools that write for two versions at once give both spellings. */
    private static final Map<String, String> RENAMED = Map.ofEntries(
            Map.entry("angle", "value"),
            Map.entry("position", "value"),
            Map.entry("spacing", "value"),
            Map.entry("transform", "inherit"),
            Map.entry("paths", "path"),
            Map.entry("ffd", "deform"),
            Map.entry("draworder", "drawOrder"),
            Map.entry("rotateMix", "mixRotate"),
            Map.entry("translateMix", "mixX"),
            Map.entry("scaleMix", "mixScaleX"),
            Map.entry("shearMix", "mixShearY"),
            Map.entry("parent", "source"));

    private static final Set<String> TRUE_BY_DEFAULT =
            Set.of("ffd", "deform", "timelines", "inheritScale", "inheritRotation");

    private VersionedFields() {}

    /**
     * For a member that {@code declared} does not read, the versions that do, such as "3.6 to 3.8". Empty if none
     * does, or if nothing is lost without it.
     */
    static Optional<String> versionsOf(Json member, JsonFields owner, String noun, SpineVersion declared) {
        String key = member.key();
        if (changesNothing(member) || hasOtherSpelling(key, owner)) {
            return Optional.empty();
        }
        return ROWS.stream()
                .filter(row -> noun.contains(row.owner) && row.keys.contains(key))
                .filter(row -> declared.isBefore(row.first) || row.last.isBefore(declared))
                .findFirst()
                .map(row -> row.first == row.last ? row.first.toString() : row.first + " to " + row.last);
    }

    private static boolean hasOtherSpelling(String key, JsonFields owner) {
        return RENAMED.entrySet().stream()
                .anyMatch(names -> names.getKey().equals(key) && owner.has(names.getValue())
                        || names.getValue().equals(key) && owner.has(names.getKey()));
    }

    /** Whether it is empty, or says what the runtime assumes anyway. */
    private static boolean changesNothing(Json member) {
        String key = member.key();
        if (member.isBoolean()) {
            return member.asBoolean(false) == TRUE_BY_DEFAULT.contains(key);
        }
        if (member.isNumber()) {
            boolean mix = key.startsWith("mix") || key.endsWith("Mix");
            return member.asDouble() == (mix ? 1 : key.equals("referenceScale") ? 100 : 0);
        }
        if (member.isString()) {
            return Set.of("", "normal", "none").contains(member.asString());
        }
        return member.isArray() ? member.elements().isEmpty() : member.members().isEmpty();
    }
}
