package dev.kiln.cli.build;

import dev.kiln.diagnostic.Words;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The commands that a step may run, with all that a build has to know about each. */
enum StepKind {
    PACK(Step.Split.NONE, Trait.TAKES_SPRITES, Trait.WRITES_ATLASES, Trait.COMBINES_INPUTS),
    UNPACK(Step.Split.BY_MATCH, Trait.FILLS_A_FOLDER),
    CONVERT(Step.Split.BY_ASSET, Trait.FILLS_A_FOLDER, Trait.TAKES_RIGS_ONLY),
    BAKE(Step.Split.BY_MATCH, Trait.WRITES_ATLASES),
    RENDER(Step.Split.BY_MATCH),
    THUMBNAILS(Step.Split.BY_ASSET, Trait.FILLS_A_FOLDER, Trait.WRITES_SUMMARY, Trait.COMBINES_INPUTS),
    VERIFY(Step.Split.BY_MATCH, Trait.FILLS_A_FOLDER, Trait.TAKES_OPERANDS),
    BUNDLE(Step.Split.NONE, Trait.TAKES_TREES, Trait.FILLS_A_FOLDER, Trait.COMBINES_INPUTS),
    VALIDATE(Step.Split.NONE, Trait.READS_PROJECT_FILE, Trait.COMBINES_INPUTS);

    /** What sets a command apart. */
    enum Trait {
        /** It is given folders, and names the images by their paths there. */
        TAKES_SPRITES,
        /** It is given folders, and keeps the paths that files have there. */
        TAKES_TREES,
        /** It passes over the images and atlases that it finds, and takes one export of each skeleton. */
        TAKES_RIGS_ONLY,
        /** Its paths after the first are no inputs, but what each match is compared with. */
        TAKES_OPERANDS,
        /** It takes {@code kiln.json} as {@code --config}. */
        READS_PROJECT_FILE,
        /** One of its tasks may read what several earlier tasks wrote. */
        COMBINES_INPUTS,
        /** Its output option names a folder, which may be the output folder itself. */
        FILLS_A_FOLDER,
        WRITES_ATLASES,
        /** A last task sums up the others. */
        WRITES_SUMMARY
    }

    /** The keys that name a step's command. */
    static final List<String> COMMANDS =
            Stream.of(values()).map(StepKind::command).toList();

    private final Step.Split split;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<Trait> traits;

    StepKind(Step.Split split, Trait... traits) {
        this.split = split;
        this.traits = Set.of(traits);
    }

    static StepKind of(String command) {
        return valueOf(command.toUpperCase(Locale.ROOT));
    }

    String command() {
        return Words.id(this);
    }

    /** How its steps are split unless each match has an output of its own. */
    Step.Split split() {
        return split;
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }
}
