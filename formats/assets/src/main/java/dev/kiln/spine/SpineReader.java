package dev.kiln.spine;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigIntegrity;
import dev.kiln.spine.json.JsonSkeleton;
import dev.kiln.spine.json.RelaxedJson;
import dev.kiln.spine.skel.SkelHeader;
import dev.kiln.spine.skel.SkelReader;
import dev.kiln.spine.version.SpineVersion;
import org.jspecify.annotations.Nullable;

/** Reads Spine skeletons of versions 2.1 to 4.3. */
@Internal
public final class SpineReader {
    private SpineReader() {}

    /** Whether a JSON document is a skeleton. */
    public static boolean recognizes(Json root) {
        if (root.has("skeleton") && root.get("skeleton").isObject()) {
            return root.get("skeleton").has("spine") || root.has("bones");
        }
        return root.has("bones") && root.get("bones").isArray() && (root.has("slots") || root.has("animations"));
    }

    /** Whether a file starts as a binary skeleton of any version does. */
    public static boolean isBinary(Source head) {
        return SkelHeader.find(head.bytes()).isPresent();
    }

    /** As {@link #readJson}, for a binary export. */
    public static Rig readBinary(Source source, Diagnostics diagnostics, Places places) {
        return readBinary(source, null, diagnostics, places);
    }

    /** In a version's layout and with its poses, whatever the file states; null leaves it to the file. */
    public static Rig readBinary(
            Source source, @Nullable SpineVersion version, Diagnostics diagnostics, Places places) {
        return SkelReader.read(source, version, diagnostics, places);
    }

    /** Whether a file starts as the editor's JSON without quotes does, which no JSON parser takes. */
    public static boolean isRelaxedJson(Source head) {
        return RelaxedJson.recognizes(head);
    }

    /**
     * Reads a JSON export, and notes where each of its parts stands in the file. Check the result with {@link
     * RigIntegrity} before posing it.
     *
     * @return the rig. If errors were added to {@code diagnostics} it has stand-ins for the faulty parts, and is good
     *     only for finding further faults
     * @throws AssetException for a fault past which nothing can be read
     */
    public static Rig readJson(Source source, Diagnostics diagnostics, Places places) {
        return readJson(source, null, diagnostics, places);
    }

    /** In a version's syntax and with its poses, whatever the file states; null leaves it to the file. */
    public static Rig readJson(Source source, @Nullable SpineVersion version, Diagnostics diagnostics, Places places) {
        return JsonSkeleton.read(RelaxedJson.parse(source), version, diagnostics, places);
    }
}
