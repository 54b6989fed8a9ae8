package dev.kiln.spine.json;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.json.Json;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.spine.draft.RigDraft;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.spine.version.VersionTrait;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the parts of the JSON reader share: the draft, the names read so far, and the way faults are collected. */
final class JsonScope {
    final RigDraft draft;
    /** Whether a beta wrote the file, so that it may still have syntax of the version before. */
    final boolean beta;
    /** Whether scale keys add to the setup pose, as in Spine 1. */
    final boolean addsScaleKeys;

    final NameIndex bones;
    final NameIndex slots;
    final NameIndex events;
    final NameIndex animations;

    private final Map<ConstraintKind, NameIndex> constraints = new EnumMap<>(ConstraintKind.class);
    private final Set<String> unknownFields = new HashSet<>();
    private @Nullable Diagnostic firstForeign;

    /** {@code stated} is the file's version text. */
    JsonScope(RigDraft draft, String stated) {
        this.draft = draft;
        beta = SpineVersion.isBeta(stated);
        addsScaleKeys = stated.startsWith("1.") && !draft.version.has(VersionTrait.SKEWING_BONES);
        bones = new NameIndex("bone", draft.diagnostics);
        slots = new NameIndex("slot", draft.diagnostics);
        events = new NameIndex("event", draft.diagnostics);
        animations = new NameIndex("animation", draft.diagnostics);
    }

    boolean has(VersionTrait trait) {
        return draft.version.has(trait);
    }

    /** The name under which an object has a member that early versions spell in two ways. */
    String spelling(JsonFields fields, String usual, String early) {
        return !has(VersionTrait.STRICT_JSON) && !fields.has(usual) ? early : usual;
    }

    NameIndex constraints(ConstraintKind kind) {
        return constraints.computeIfAbsent(kind, it -> new NameIndex(it.key() + " constraint", draft.diagnostics));
    }

    /** Reads one object, and warns of the members that {@code body} did not ask for. */
    <T> T read(Json object, String noun, Function<JsonFields, T> body) {
        if (!object.isObject()) {
            throw object.expected("an object");
        }
        JsonFields fields = new JsonFields(object);
        T result = body.apply(fields);
        warnOfUnasked(fields, noun);
        return result;
    }

    /** One warning for each noun and key, since a file of another version repeats them by the thousand. */
    void warnOfUnasked(JsonFields fields, String noun) {
        for (Json member : fields.unasked()) {
            if (firstForeign == null) {
                VersionedFields.versionsOf(member, fields, noun, draft.version)
                        .ifPresent(versions ->
                                foreignSyntax(member.location(), "\"" + member.key() + "\" in " + noun, versions));
            }
            if (unknownFields.add(noun + "/" + member.key())) {
                draft.diagnostics.add(
                        Rule.UNKNOWN_FIELD,
                        member.location(),
                        "Spine " + draft.version + " has no \"" + member.key() + "\" in " + noun + ", so it is ignored",
                        "Check its spelling and the version that the file declares.");
            }
        }
    }

    /** Notes syntax of other versions, which the runtime of the declared one drops or misreads. */
    void foreignSyntax(Location where, String what, String versions) {
        if (firstForeign == null) {
            firstForeign = new Diagnostic(
                    // A beta has a warning already, and mixes the syntax of two versions by nature.
                    beta ? Rule.VERSION_UNRELIABLE : Rule.VERSION_MISMATCH,
                    Severity.WARNING,
                    where,
                    "the file declares Spine " + draft.version + ", but " + what + " is syntax of " + versions
                            + ", which the " + draft.version + " runtime drops or misreads",
                    "Changing the version string converts nothing: restore it, and use convert --spine-version.");
        }
    }

    /** Only the first is reported, as all have one cause. */
    Optional<Diagnostic> foreignSyntax() {
        return Optional.ofNullable(firstForeign);
    }

    /** Runs one independent piece of reading. A fault in it is reported and reading goes on, unless it is a limit. */
    void attempt(Runnable work) {
        try {
            work.run();
        } catch (AssetException e) {
            if (e.diagnostic().rule() == Rule.LIMIT_EXCEEDED) {
                throw e;
            }
            draft.diagnostics.add(e.diagnostic());
        }
    }

    /** As {@link #read}, but after a fault {@code standIn} keeps the part's index. */
    <T> T readOr(T standIn, Json object, String noun, Function<JsonFields, T> body) {
        return draft.places.put(ifSound(() -> read(object, noun, body)).orElse(standIn), object.location());
    }

    /** As {@link #attempt}; empty if the work met an error of any kind. */
    <T> Optional<T> ifSound(Supplier<T> work) {
        int errorsBefore = draft.diagnostics.errorCount();
        List<T> result = new ArrayList<>(1);
        attempt(() -> result.add(work.get()));
        return draft.diagnostics.errorCount() == errorsBefore ? Optional.of(result.get(0)) : Optional.empty();
    }

    /** Hands each member of an object to {@code work} as an independent piece. */
    void forEachMember(Json object, Consumer<Json> work) {
        attempt(() -> object.members().forEach(member -> attempt(() -> work.accept(member))));
    }

    /** An object's name, as far as it can be had before the object is read. */
    static String nameOf(Json object) {
        return object.has("name") && object.get("name").isString()
                ? object.get("name").asString()
                : "";
    }
}
