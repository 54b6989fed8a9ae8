package dev.kiln.output;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Fingerprint;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What one command may replace besides its own earlier files, and what it never may. Safe to share between threads. */
@Internal
public final class OutputPolicy {
    private static final int MOST_FILES_NAMED = 20;

    private final Inputs inputs;
    private final Set<Path> named = ConcurrentHashMap.newKeySet();
    private final Map<Path, String> known = new ConcurrentHashMap<>();
    private volatile boolean overwrite;
    private volatile String remedy = "Move the files away, or choose another output path.";
    private volatile @Nullable FinalPlace finalPlace;

    /** Knows the folder that outputs are bound for, when they are first written to an empty one. */
    public interface FinalPlace {
        /** Whether a file of other content is in the way there, and is not to be replaced. */
        boolean isTaken(Path file, String fingerprint);

        /** The names that the same source had there before, in the place of a folder. */
        Set<String> earlierNames(Path folder);
    }

    OutputPolicy(Inputs inputs) {
        this.inputs = inputs;
    }

    /** Lets any file in the way be replaced, unless it is an input. It lets no more be removed. */
    public void overwrite() {
        overwrite = true;
    }

    /** Has the message of a conflict name the option that calls {@link #overwrite}. */
    public void offer(String option) {
        remedy = "Choose another output path, or pass " + option + ".";
    }

    /** Has {@link FreeNames} choose names that are free there too. Its paths are real ones. */
    public void chooseNamesFor(FinalPlace place) {
        finalPlace = place;
    }

    @Nullable
    FinalPlace finalPlace() {
        return finalPlace;
    }

    /** The fault for files that may not be replaced, each with the reason. */
    public Diagnostic inTheWay(Map<Path, String> reasons) {
        Map.Entry<Path, String> first = reasons.entrySet().iterator().next();
        String problem = "the output would replace this file, and " + first.getValue();
        if (reasons.size() > 1) {
            int unnamed = reasons.size() - MOST_FILES_NAMED;
            problem += "; also in the way: "
                    + reasons.keySet().stream()
                            .limit(MOST_FILES_NAMED)
                            .skip(1)
                            .map(Path::toString)
                            .collect(Collectors.joining(", "))
                    + (unnamed > 0 ? " and " + unnamed + " more" : "");
        }
        return new Diagnostic(
                Rule.OUTPUT_CONFLICT, Location.of(first.getKey()), problem, "Nothing was changed. " + remedy);
    }

    public boolean overwrites() {
        return overwrite;
    }

    /** Lets one file be replaced or removed whatever it holds: the user named it, or it is a hidden one of Kiln's. */
    public void allow(Path file) {
        named.add(FileNames.absolute(file));
    }

    /** Accepts a cache's record that Kiln wrote this content, for a file that its folder's record does not list. */
    public void trust(Path file, String fingerprint) {
        known.put(FileNames.absolute(file), fingerprint);
    }

    boolean names(OutputChange change) {
        return named.contains(FileNames.absolute(change.file()));
    }

    boolean allows(OutputChange change) {
        return overwrite || names(change);
    }

    boolean knows(OutputChange change, String fingerprint) {
        return !fingerprint.equals(Fingerprint.NONE)
                && fingerprint.equals(known.get(FileNames.absolute(change.file())));
    }

    boolean isInput(Path file) {
        return inputs.hasRead(FileNames.absolute(file));
    }
}
