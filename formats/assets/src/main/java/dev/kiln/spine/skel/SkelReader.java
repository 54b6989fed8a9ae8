package dev.kiln.spine.skel;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Source;
import dev.kiln.rig.Rig;
import dev.kiln.spine.draft.RigDraft;
import dev.kiln.spine.version.SpineVersion;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Settles which version's layout a binary export has, and reads it in that. */
@Internal
public final class SkelReader {
    /** What a development build may have written. 3.3 has the layout of 3.4, and poses alike. */
    private static final List<SpineVersion> LAYOUTS = EnumSet.range(SpineVersion.V2_1, SpineVersion.V3_8).stream()
            .filter(it -> it != SpineVersion.V3_3)
            .toList();

    /** These builds have a layout between those of 3.0 and 3.1. */
    private static final Pattern BETWEEN_LAYOUTS = Pattern.compile("3\\.1\\.0[0-4]");

    private SkelReader() {}

    /** {@code given} overrides the version that the file states. */
    public static Rig read(Source source, @Nullable SpineVersion given, Diagnostics diagnostics, Places places) {
        SkelHeader header = SkelHeader.find(source.bytes())
                .orElseThrow(() -> new AssetException(
                        Rule.VERSION_UNSUPPORTED,
                        Location.atByte(source.file(), 0),
                        "the file does not start with a Spine version, as a binary skeleton does",
                        "It is damaged, encrypted or no skeleton: export it again."));
        Location where = Location.atByte(source.file(), header.versionOffset());
        SpineVersion version = given != null ? given : versionOf(source, header, where, diagnostics);
        try {
            Rig rig = SkelSkeleton.read(source, header, new RigDraft(version, diagnostics, places));
            places.put(rig.origin(), where);
            return rig;
        } catch (AssetException e) {
            if (given != null || !SpineVersion.isBeta(header.version())) {
                throw e;
            }
            throw ownLayout(header, e.diagnostic());
        }
    }

    private static SpineVersion versionOf(Source source, SkelHeader header, Location where, Diagnostics diagnostics) {
        if (BETWEEN_LAYOUTS.matcher(header.version()).matches()) {
            throw new AssetException(
                    Rule.VERSION_UNSUPPORTED,
                    where,
                    "binary exports of Spine " + header.version() + " have a layout of their own",
                    "Export it as JSON, or with Spine 3.1.05 or later.");
        }
        if (SpineVersion.isRelease(header.version())) {
            return SpineVersion.declared(header.version(), where, diagnostics);
        }
        SpineVersion version = layoutThatFits(source, header);
        version.warnOfGuess(header.version(), where, diagnostics);
        return version;
    }

    /** The layout that ends on the last byte. If none does, the fault that lies furthest in is the likely one. */
    private static SpineVersion layoutThatFits(Source source, SkelHeader header) {
        List<Diagnostic> faults = new ArrayList<>();
        for (SpineVersion version : LAYOUTS) {
            try {
                SkelSkeleton.read(source, header, new RigDraft(version, new Diagnostics(), new Places(source.file())));
                return version;
            } catch (AssetException e) {
                faults.add(e.diagnostic());
            }
        }
        throw ownLayout(
                header,
                Collections.max(
                        faults, Comparator.comparingLong(it -> it.where().offset())));
    }

    private static AssetException ownLayout(SkelHeader header, Diagnostic cause) {
        return new AssetException(
                Rule.VERSION_UNSUPPORTED,
                cause.where(),
                "this export of Spine " + header.version() + " is damaged or has a layout of its own: "
                        + cause.problem(),
                "Export it again with a released editor.");
    }
}
