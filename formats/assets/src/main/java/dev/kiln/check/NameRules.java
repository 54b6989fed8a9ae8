package dev.kiln.check;

import dev.kiln.asset.SpineRegions;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Suggestions;
import dev.kiln.diagnostic.Words;
import dev.kiln.files.NameVariants;
import dev.kiln.io.FileNames;
import dev.kiln.rig.Rig;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Names that a project relies on, and names that work on one machine only. */
final class NameRules {
    private NameRules() {}

    /** {@code complete} tells the kinds of which the rig is known to have all that its file has. */
    static void checkRequired(Rig rig, Predicate<NameKind> complete, Findings findings) {
        findings.expected.required.forEach((kind, wanted) -> {
            Set<String> present = new LinkedHashSet<>();
            kind.in(rig).forEach(named -> present.add(named.name()));
            for (String name : wanted) {
                if (!present.contains(name) && complete.test(kind)) {
                    findings.add(
                            Rule.REQUIRED_NAME_MISSING,
                            Location.of(findings.file),
                            "there is no " + kind.noun() + " " + Words.quoted(name) + ", which the project requires",
                            Suggestions.didYouMean(name, present, "Add it, or change \"required\" in kiln.json."));
                }
            }
        });
    }

    static void checkPortable(Rig rig, Places places, Findings findings) {
        for (NameKind kind : NameKind.values()) {
            if (kind.namesFiles()) {
                checkPortable(kind.noun(), kind.in(rig), places::of, findings.diagnostics);
            } else {
                kind.in(rig).forEach(it -> checkPortable(kind.noun(), List.of(it), places::of, findings.diagnostics));
            }
        }
    }

    static void checkPortable(
            String noun, List<NameKind.Named> parts, Function<Object, Location> placeOf, Diagnostics diagnostics) {
        Map<String, String> firstByFolded = new HashMap<>();
        for (NameKind.Named named : parts) {
            String name = named.name();
            String first = firstByFolded.putIfAbsent(folded(name), name);
            String subject = "the " + noun + " " + Words.quoted(name);
            if (!name.equals(name.strip())) {
                diagnostics.add(
                        Rule.NAME_NOT_PORTABLE,
                        placeOf.apply(named.part()),
                        subject + " has a space at its start or end",
                        "Remove the space; many tools drop it.");
            } else if (first != null && !first.equals(name)) {
                String difference = NameVariants.composed(first).equals(NameVariants.composed(name))
                        ? "Unicode form"
                        : "letter case";
                diagnostics.add(
                        Rule.NAME_NOT_PORTABLE,
                        placeOf.apply(named.part()),
                        subject + " differs from " + Words.quoted(first) + " only in " + difference,
                        "Rename one; Windows and macOS take such file names for the same.");
            }
        }
    }

    private static String folded(String name) {
        return NameVariants.composed(name).toLowerCase(Locale.ROOT);
    }

    /** Kiln finds such a region, and names it rightly in what it writes, but a runtime compares names exactly. */
    static void checkRegionForms(Rig rig, Textures textures, Findings findings) {
        NameVariants inAtlas = new NameVariants(textures.atlas().regionsByName().keySet());
        List<String> differing = SpineRegions.namesIn(rig).stream()
                .filter(name -> !inAtlas.of(name).equals(name))
                .toList();
        if (!differing.isEmpty()) {
            findings.add(
                    Rule.NAME_NOT_PORTABLE,
                    Location.of(findings.file),
                    FileNames.name(textures.places().file()) + " has " + Words.list(differing)
                            + " in another Unicode form, which runtimes do not match",
                    "Ship what \"kiln convert\" writes, or pack the atlas with --skeleton.");
        }
    }
}
