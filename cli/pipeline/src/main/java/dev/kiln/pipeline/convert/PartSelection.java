package dev.kiln.pipeline.convert;

import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.Candidate;
import dev.kiln.asset.OpenOptions;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Suggestions;
import dev.kiln.diagnostic.Words;
import dev.kiln.files.Glob;
import dev.kiln.files.NameVariants;
import dev.kiln.io.Decimals;
import dev.kiln.pipeline.job.Job;
import dev.kiln.reduce.Slimming;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The animations and skins that {@code --keep-animation}, {@code --drop-skin} and their like leave in a result. */
final class PartSelection {
    /** Stands for a slash, which a wildcard crosses here: these are names, not paths. A Unicode noncharacter. */
    private static final char SLASH = '\uFDEF';

    private static final Pattern COMMA_OUTSIDE_BRACES = Pattern.compile(",(?![^{}]*+})");
    private static final int MOST_LISTED = 12;

    private final List<NameGlob> globs = new ArrayList<>();

    private enum Kind {
        ANIMATION,
        SKIN;

        List<String> namesIn(Rig rig) {
            return this == SKIN
                    ? rig.skins().stream().map(Skin::name).toList()
                    : rig.animations().stream().map(Animation::name).toList();
        }
    }

    /** One glob of an option's {@code value}, in which commas separate several unless the whole of it is a name. */
    private record NameGlob(Kind kind, boolean keeps, String value, String text) {
        List<String> matchesIn(Rig rig) {
            List<String> names = kind.namesIn(rig);
            NameVariants variants = new NameVariants(names);
            for (String literal : List.of(variants.of(value), variants.of(text))) {
                if (names.contains(literal)) {
                    return List.of(literal);
                }
            }
            Glob glob = new Glob(flat(text));
            // The other skins lean on the default one, so only its own name drops it.
            return names.stream()
                    .filter(name -> glob.matches(flat(name)))
                    .filter(name -> keeps || kind != Kind.SKIN || !name.equals(Skin.DEFAULT))
                    .toList();
        }

        private static String flat(String name) {
            return NameVariants.composed(name).replace('/', SLASH);
        }

        String problem() {
            return (keeps ? "--keep-" : "--drop-") + Words.id(kind) + " " + Words.quoted(text) + " matches no "
                    + Words.id(kind);
        }
    }

    PartSelection(ConvertOptions options) {
        add(Kind.ANIMATION, true, options.keptAnimations);
        add(Kind.ANIMATION, false, options.droppedAnimations);
        add(Kind.SKIN, true, options.keptSkins);
        add(Kind.SKIN, false, options.droppedSkins);
    }

    private void add(Kind kind, boolean keeps, List<String> values) {
        for (String value : values) {
            for (String text : COMMA_OUTSIDE_BRACES.split(value, -1)) {
                globs.add(new NameGlob(kind, keeps, value, text));
            }
        }
    }

    /**
     * Whether each glob matches in at least one of the assets that were found in a folder; else the job has an error.
     * Only a named asset has to match every glob itself.
     */
    boolean matchesAmong(Job job, List<Candidate> candidates, OpenOptions opening) {
        List<Candidate> found = candidates.stream().filter(it -> !it.named()).toList();
        List<NameGlob> unmatched = new ArrayList<>(found.isEmpty() ? List.of() : globs);
        for (int i = 0; i < candidates.size() && !unmatched.isEmpty(); i++) {
            // An asset's faults are reported when it is converted.
            new Assets(job.inputs(), opening.withTextures(OpenOptions.TextureNeed.NONE), new Diagnostics())
                    .open(candidates.get(i).path())
                    .ifPresent(asset -> unmatched.removeIf(
                            glob -> !glob.matchesIn(asset.rig()).isEmpty()));
        }
        unmatched.forEach(glob -> job.diagnostics()
                .add(
                        Rule.REFERENCE_MISSING,
                        Location.of(found.get(0).base()),
                        glob.problem() + " of any asset here",
                        "Correct it or leave it out."));
        return unmatched.isEmpty();
    }

    /** The asset with only the chosen parts. Empty if there is an error, which the job then has. */
    Optional<Asset> apply(Job job, Asset asset, boolean named) {
        if (globs.isEmpty()) {
            return Optional.of(asset);
        }
        Rig rig = asset.rig();
        Set<String> animations = dropped(Kind.ANIMATION, rig);
        // Keeping none of an asset's animations is surely a slip, wherever it was found.
        boolean keepsNone = !rig.animations().isEmpty()
                && matches(Kind.ANIMATION, true, rig).isEmpty();
        List<NameGlob> unmatched = globs.stream()
                .filter(glob -> named || keepsNone && glob.keeps && glob.kind == Kind.ANIMATION)
                .filter(glob -> glob.matchesIn(rig).isEmpty())
                .toList();
        unmatched.forEach(glob -> job.diagnostics()
                .add(Rule.REFERENCE_MISSING, Location.of(asset.file()), glob.problem(), offer(glob, rig)));
        if (!unmatched.isEmpty()) {
            return Optional.empty();
        }
        Rig slim = Slimming.without(rig, animations, dropped(Kind.SKIN, rig), asset.places());
        List<String> played = Kind.ANIMATION.namesIn(slim).stream()
                .filter(animations::contains)
                .map(Words::quoted)
                .toList();
        job.noteOnSuccess(asset.file() + ": kept " + summary(rig, slim)
                + (played.isEmpty() ? "" : "; sliders still play " + Words.listAsWritten(played)));
        return Optional.of(new Asset(asset.file(), asset.kind(), slim, asset.textures(), asset.places()));
    }

    private Set<String> matches(Kind kind, boolean keeps, Rig rig) {
        return globs.stream()
                .filter(glob -> glob.kind == kind && glob.keeps == keeps)
                .flatMap(glob -> glob.matchesIn(rig).stream())
                .collect(Collectors.toCollection(HashSet::new));
    }

    private Set<String> dropped(Kind kind, Rig rig) {
        Set<String> dropped = matches(kind, false, rig);
        if (globs.stream().anyMatch(glob -> glob.kind == kind && glob.keeps)) {
            Set<String> kept = matches(kind, true, rig);
            kind.namesIn(rig).stream()
                    .filter(name -> !kept.contains(name) && !(kind == Kind.SKIN && name.equals(Skin.DEFAULT)))
                    .forEach(dropped::add);
        }
        return dropped;
    }

    private static String offer(NameGlob glob, Rig rig) {
        List<String> names = glob.kind.namesIn(rig);
        String listed = names.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
        String offer =
                names.isEmpty() ? "It has none." : "It has: " + listed + (names.size() > MOST_LISTED ? ", ..." : ".");
        return Suggestions.didYouMean(glob.text, names, offer);
    }

    private static String summary(Rig whole, Rig slim) {
        List<String> shares = new ArrayList<>();
        BiConsumer<String, ToIntFunction<Rig>> share = (noun, count) -> {
            if (count.applyAsInt(slim) < count.applyAsInt(whole)) {
                shares.add(count.applyAsInt(slim) + " of " + Decimals.count(count.applyAsInt(whole), noun));
            }
        };
        share.accept("animation", it -> it.animations().size());
        share.accept("skin", it -> it.skins().size());
        share.accept(
                "attachment",
                it -> it.skins().stream()
                        .mapToInt(skin -> skin.entries().size())
                        .sum());
        share.accept("slot", it -> it.slots().size());
        share.accept("bone", it -> it.bones().size());
        share.accept("constraint", it -> it.constraints().size());
        share.accept("event", it -> it.events().size());
        return shares.isEmpty() ? "everything" : String.join(", ", shares);
    }
}
