package dev.kiln.check;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Suggestions;
import dev.kiln.diagnostic.Words;
import dev.kiln.rig.Rig;
import java.text.Normalizer;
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
            checkPortable(kind.noun(), kind.in(rig), places::of, findings.diagnostics);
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
                String difference = composed(first).equals(composed(name)) ? "Unicode form" : "letter case";
                diagnostics.add(
                        Rule.NAME_NOT_PORTABLE,
                        placeOf.apply(named.part()),
                        subject + " differs from " + Words.quoted(first) + " only in " + difference,
                        "Rename one; Windows and macOS take such file names for the same.");
            }
        }
    }

    private static String folded(String name) {
        return composed(name).toLowerCase(Locale.ROOT);
    }

    private static String composed(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }
}
