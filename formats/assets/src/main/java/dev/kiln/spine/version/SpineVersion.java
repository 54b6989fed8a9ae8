package dev.kiln.spine.version;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Rig;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The editor versions that Kiln knows. Each has a file layout of its own, and poses some data in its own way. */
@Internal
public enum SpineVersion {
    V2_1,
    V3_0,
    V3_1,
    V3_2,
    V3_3,
    V3_4,
    V3_5,
    V3_6,
    V3_7,
    V3_8,
    V4_0,
    V4_1,
    V4_2,
    V4_3;

    /** The {@link Origin#format} of a rig that came from Spine. */
    public static final String FORMAT = "spine";

    /** An editor build that the official runtimes refuse. */
    public static final String REFUSED_BUILD = "3.8.75";

    private static final int DEVELOPMENT_MAJOR = 9;
    private static final Pattern LEADING_NUMBERS = Pattern.compile("(\\d{1,4})\\.(\\d{1,4})(?!\\d)");

    /** The version that a string such as {@code 4.2}, {@code 4.2.22} or {@code 4.3.75-beta} belongs to. */
    public static Optional<SpineVersion> parse(String text) {
        // The number 4.0 in a kiln.json arrives as "4".
        Matcher numbers = LEADING_NUMBERS.matcher(text.length() == 1 ? text + ".0" : text.strip());
        String label = numbers.lookingAt() ? numbers.group() : "";
        return Arrays.stream(values()).filter(it -> it.toString().equals(label)).findFirst();
    }

    /** The version of the Spine file that a rig was made from; empty if it came from another format. */
    public static Optional<SpineVersion> of(Rig rig) {
        return rig.origin().format().equals(FORMAT) ? parse(rig.origin().version()) : Optional.empty();
    }

    /** The version that a file declares, with a warning if its build is unreliable. */
    public static SpineVersion declared(String text, Location where, Diagnostics diagnostics) {
        SpineVersion version = parse(text)
                .orElseThrow(() -> new AssetException(
                        Rule.VERSION_UNSUPPORTED,
                        where,
                        "the skeleton is from Spine \"" + text + "\", and Kiln reads " + V2_1 + " to " + V4_3,
                        "Export it with one of those editor versions."));
        if (text.strip().equals(REFUSED_BUILD)) {
            diagnostics.add(
                    Rule.VERSION_UNRELIABLE,
                    where,
                    "this is an export of Spine " + REFUSED_BUILD + ", which the official runtimes refuse",
                    "Kiln reads it as 3.8; export it again with a later 3.8 build.");
        } else if (isBeta(text) && version != V3_5) {
            diagnostics.add(
                    Rule.VERSION_UNRELIABLE,
                    where,
                    "this is an export of Spine " + text + ", and beta layouts can differ from the release",
                    "Kiln reads it as " + version + "; export it again with a released editor.");
        }
        return version;
    }

    /** Whether a file's text names a release. Development builds state "Dev", "9.0.01" or "99.dev". */
    public static boolean isRelease(String text) {
        Matcher numbers = LEADING_NUMBERS.matcher(text.strip());
        return numbers.lookingAt() && Integer.parseInt(numbers.group(1)) < DEVELOPMENT_MAJOR;
    }

    /** Warns that a file is read as this version, though it does not say so. */
    public void warnOfGuess(String stated, Location where, Diagnostics diagnostics) {
        diagnostics.add(
                Rule.VERSION_UNRELIABLE,
                where,
                (stated.isEmpty()
                                ? "the skeleton states no Spine version"
                                : "the skeleton states Spine \"" + stated + "\"")
                        + ", and by its syntax it is read as " + this,
                "Versions pose the same data differently: say which it is with --source-version.");
    }

    /** What a rig read as this version records: the file's own text, if that agrees. */
    public String originText(String stated) {
        return parse(stated).equals(Optional.of(this)) ? stated : toString();
    }

    /** The build that a file of this version states: the rig's own if that is a released one that runtimes take. */
    public String buildFor(Rig rig) {
        String own = rig.origin().version();
        return own.matches("\\d\\.\\d\\.\\d{1,4}") && !own.equals(REFUSED_BUILD) ? own : this + ".00";
    }

    public static boolean isBeta(String text) {
        return text.contains("-beta");
    }

    public boolean isBefore(SpineVersion other) {
        return compareTo(other) < 0;
    }

    public boolean has(VersionTrait trait) {
        return !isBefore(trait.since);
    }

    /** Where this version's runtimes depart from Kiln's plain rules. */
    public Set<Behaviour> behaviours() {
        Set<Behaviour> behaviours = EnumSet.noneOf(Behaviour.class);
        within(behaviours, V2_1, V2_1, Behaviour.SCALE_NEVER_SKEWS);
        within(behaviours, V3_0, V3_1, Behaviour.IK_AIMS_BY_WORLD_ANGLE, Behaviour.TRANSFORM_WAITS_FOR_SOURCE);
        within(behaviours, V3_0, V3_2, Behaviour.IK_MIXES_PLAIN_ANGLES, Behaviour.CONSTRAINTS_SKIP_EARLIER_BONES);
        within(behaviours, V3_0, V3_4, Behaviour.INHERITS_FROM_LOCALS);
        within(behaviours, V2_1, V3_4, Behaviour.IK_STARTS_FROM_KEYS);
        within(behaviours, V3_0, V3_4, Behaviour.OFFSETS_IGNORE_MIRROR, Behaviour.TRANSFORM_NEEDS_POSITIVE_MIX);
        within(behaviours, V3_3, V3_5, Behaviour.PATH_GAPS_UNSCALED);
        within(behaviours, V3_5, V3_5, Behaviour.NO_SCALE_REVERSES_SHEAR);
        within(behaviours, V2_1, V3_6, Behaviour.MESH_IGNORES_TRIM, Behaviour.PATH_SCALES_GAPS_WITH_CHAIN);
        within(behaviours, V2_1, V3_6, Behaviour.TRANSFORM_LOCAL_NEEDS_POSITIVE_MIX);
        within(behaviours, V2_1, V3_7, Behaviour.LINKED_MESH_KEEPS_OWN_DEFORM, Behaviour.IK_IGNORES_INHERIT);
        within(behaviours, V2_1, V3_8, Behaviour.WRAPS_KEYED_ROTATION, Behaviour.CONSTRAINTS_RESET_DESCENDANTS);
        within(behaviours, V2_1, V3_8, Behaviour.IK_STRETCHES_X_ONLY, Behaviour.PATH_SKIPS_EMPTY_BONES);
        within(behaviours, V2_1, V3_8, Behaviour.TRANSFORM_WORLD_NEEDS_POSITIVE_MIX);
        within(behaviours, V3_7, V3_8, Behaviour.PATH_STRETCHES_FIXED_POSITION);
        within(behaviours, V4_0, V4_0, Behaviour.TRANSFORM_IGNORES_LONE_SCALE_Y);
        within(behaviours, V2_1, V4_1, Behaviour.RECOVERY_IGNORES_INHERIT, Behaviour.IK_CHAIN_ALLOWS_ANY_INHERIT);
        within(behaviours, V2_1, V4_1, Behaviour.TRANSFORM_WRAPS_LOCAL_ANGLES);
        within(behaviours, V4_2, V4_2, Behaviour.RECOVERY_APPROXIMATES_INHERIT, Behaviour.PHYSICS_UNSMOOTHED);
        within(behaviours, V2_1, V4_2, Behaviour.LINKED_MESH_KEEPS_OWN_SEQUENCE, Behaviour.IDLE_CONSTRAINTS_RECOMPUTE);
        within(behaviours, V2_1, V4_2, Behaviour.COARSE_ZERO, Behaviour.IK_CLEARS_PARENT_SHEAR);
        within(behaviours, V3_6, V4_2, Behaviour.PATH_ALLOWS_NEGATIVE_GAPS);
        return behaviours;
    }

    private void within(Set<Behaviour> behaviours, SpineVersion first, SpineVersion last, Behaviour... theirs) {
        if (!isBefore(first) && !last.isBefore(this)) {
            Collections.addAll(behaviours, theirs);
        }
    }

    /** Such as {@code 4.2}. */
    @Override
    public String toString() {
        return name().substring(1).replace('_', '.');
    }

    /** In the order of their lists in a file. */
    public List<ConstraintKind> constraintKinds() {
        if (!has(VersionTrait.PATHS)) {
            return has(VersionTrait.SKEWING_BONES)
                    ? List.of(ConstraintKind.IK, ConstraintKind.TRANSFORM)
                    : List.of(ConstraintKind.IK);
        }
        ConstraintKind last = has(VersionTrait.SLIDERS)
                ? ConstraintKind.SLIDER
                : has(VersionTrait.PHYSICS) ? ConstraintKind.PHYSICS : ConstraintKind.PATH;
        return List.copyOf(EnumSet.range(ConstraintKind.IK, last));
    }
}
