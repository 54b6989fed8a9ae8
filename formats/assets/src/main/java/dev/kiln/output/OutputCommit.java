package dev.kiln.output;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.files.Fingerprint;
import dev.kiln.output.OutputChange.Kind;
import dev.kiln.output.OutputRecord.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * The rule for every output: a file is replaced or removed only if Kiln wrote it, for the same result, and nobody has
 * changed it since; or if the user said so. All changes are judged before the first is made. The caller holds the
 * locks of their folders.
 */
final class OutputCommit {
    private static final String NOT_WRITTEN = "Kiln has no record of writing it";

    private final OutputPolicy policy;

    /** By target. Results of one batch may share a file. */
    private final Map<Path, List<OutputChange>> byTarget = new TreeMap<>();

    private final Map<Path, OutputRecord> records = new TreeMap<>();
    private final Map<Path, String> recordTexts = new HashMap<>();
    private final Map<Path, String> found = new HashMap<>();
    private final List<OutputChange> toPlace = new ArrayList<>();
    private final List<OutputChange> toRemove = new ArrayList<>();
    private final List<Path> kept = new ArrayList<>();
    private final List<OutputChange> toRecord = new ArrayList<>();
    private final List<OutputChange> toForget = new ArrayList<>();
    private final Map<Path, String> conflicts = new LinkedHashMap<>();

    /** Judges the changes. Throws an {@link AssetException} or a {@link NameTakenException} if they cannot be made. */
    OutputCommit(Collection<OutputChange> changes, OutputPolicy policy) {
        this.policy = policy;
        for (OutputChange change : changes) {
            byTarget.computeIfAbsent(change.target(), target -> new ArrayList<>())
                    .add(change);
            found.computeIfAbsent(change.target(), Fingerprint::ofOutput);
            records.computeIfAbsent(change.folder(), OutputRecord::new);
        }
        records.forEach((folder, record) -> recordTexts.put(folder, record.text()));
        Set<OutputOwner> foundWhole = foundWhole(changes);
        for (List<OutputChange> same : byTarget.values()) {
            List<OutputChange> writes =
                    same.stream().filter(change -> change.staged() != null).toList();
            if (writes.isEmpty()) {
                judgeRemoval(same);
            } else {
                judgeWrite(writes, same, foundWhole);
            }
        }
        if (!conflicts.isEmpty()) {
            throw new AssetException(policy.inTheWay(conflicts));
        }
    }

    /**
     * The results that are all there with the right content, but in no record. They are taken to be Kiln's, which a
     * single file with equal content is not.
     */
    private Set<OutputOwner> foundWhole(Collection<OutputChange> changes) {
        Set<OutputOwner> whole = new HashSet<>();
        changes.stream().map(OutputChange::owner).filter(Objects::nonNull).forEach(whole::add);
        for (OutputChange change : changes) {
            boolean differs =
                    change.kind() != Kind.EDITABLE && !change.fingerprint().equals(found.get(change.target()));
            if (change.staged() != null && (differs || entries(change).stream().anyMatch(change::isOwnerOf))) {
                whole.remove(change.owner());
            }
        }
        return whole;
    }

    private void judgeWrite(List<OutputChange> writes, List<OutputChange> same, Set<OutputOwner> foundWhole) {
        OutputChange change = writes.get(0);
        if (writes.stream().anyMatch(other -> !other.fingerprint().equals(change.fingerprint()))) {
            throw Outputs.sameName(change.file());
        }
        boolean equal = change.fingerprint().equals(found.get(change.target()));
        if (policy.isInput(change.file())) {
            if (change.kind() != Kind.CHOSEN_NAME) {
                throw Outputs.conflict(
                        change.file(), "the output would replace this input", "Choose another output path.");
            }
            if (!equal) {
                throw new NameTakenException(change.file());
            }
            toRecord.addAll(isAsWritten(change) ? writes : List.of());
            return;
        }
        boolean absent = !Files.exists(change.target(), LinkOption.NOFOLLOW_LINKS);
        String obstacle = absent ? "" : obstacle(same);
        if (obstacle.isEmpty() || policy.allows(change) && change.kind() != Kind.CHOSEN_NAME) {
            toPlace.add(change);
            toForget.addAll(same);
            boolean aloneAndNamed = byTarget.size() == 1 && policy.names(change);
            toRecord.addAll(aloneAndNamed ? List.of() : writes);
        } else if (equal) {
            toForget.addAll(same);
            boolean shared = isAsWritten(change);
            writes.stream()
                    .filter(write -> shared
                            || foundWhole.contains(write.owner())
                            || entries(write).stream().anyMatch(write::isOwnerOf))
                    .forEach(toRecord::add);
        } else if (change.kind() == Kind.EDITABLE) {
            kept.add(change.file());
        } else if (change.kind() == Kind.CHOSEN_NAME) {
            throw new NameTakenException(change.file());
        } else {
            conflicts.put(change.file(), obstacle);
        }
    }

    private void judgeRemoval(List<OutputChange> same) {
        OutputChange change = same.get(0);
        if ((obstacle(same).isEmpty() || policy.names(change)) && !policy.isInput(change.file())) {
            toRemove.add(change);
        }
        toForget.addAll(same);
    }

    /** Why the file that is there is not these results' to change. Empty if it is. */
    private String obstacle(List<OutputChange> same) {
        OutputChange change = same.get(0);
        List<Entry> entries = entries(change);
        if (Files.isSymbolicLink(change.target())) {
            return NOT_WRITTEN;
        }
        if (entries.isEmpty()) {
            return policy.knows(change, Objects.requireNonNull(found.get(change.target()))) ? "" : NOT_WRITTEN;
        }
        if (!isAsWritten(change)) {
            return "it was changed after Kiln wrote it";
        }
        return entries.stream()
                .filter(entry -> entry.fingerprint().equals(found.get(change.target())))
                .filter(entry -> same.stream().noneMatch(other -> other.isOwnerOf(entry)))
                .map(entry -> "Kiln wrote it for another result (" + entry.result() + ", from "
                        + String.join(", ", entry.sources()) + ")")
                .findFirst()
                .orElse("");
    }

    private boolean isAsWritten(OutputChange change) {
        return entries(change).stream().anyMatch(entry -> entry.fingerprint().equals(found.get(change.target())));
    }

    private List<Entry> entries(OutputChange change) {
        return recordOf(change).of(change.name());
    }

    private OutputRecord recordOf(OutputChange change) {
        return Objects.requireNonNull(records.get(change.folder()));
    }

    /**
     * Makes the changes, and returns the editable files that were kept. While the files are renamed, the records hold
     * both their old and their new content, so a run that is killed between two leaves nothing in the next one's way.
     */
    List<Path> apply() {
        toRecord.forEach(this::record);
        saveRecords();
        for (OutputChange change : toPlace) {
            try {
                Files.move(Objects.requireNonNull(change.staged()), change.target(), StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw Outputs.cannotWrite(change.file(), e);
            }
            recordOf(change).remove(change.name(), entry -> !entry.fingerprint().equals(change.fingerprint()));
        }
        for (OutputChange change : toRemove) {
            Outputs.deleteIfPossible(change.target());
            recordOf(change).remove(change.name(), entry -> true);
        }
        toForget.forEach(change -> recordOf(change).remove(change.name(), change::isOwnerOf));
        toRecord.forEach(this::record);
        saveRecords();
        return kept;
    }

    private void record(OutputChange change) {
        OutputOwner owner = change.owner();
        if (owner != null) {
            recordOf(change).add(owner.entry(change.folder(), change.name(), change.fingerprint()));
        }
    }

    private void saveRecords() {
        records.forEach((folder, record) -> {
            String text = record.text();
            if (text.equals(recordTexts.put(folder, text))) {
                return;
            }
            Path file = folder.resolve(OutputRecord.FILE_NAME);
            try {
                if (text.isEmpty()) {
                    Files.deleteIfExists(file);
                } else {
                    Files.move(
                            Files.writeString(Outputs.stagingIn(folder), text), file, StandardCopyOption.ATOMIC_MOVE);
                }
            } catch (IOException e) {
                throw Outputs.cannotWrite(file, e);
            }
        });
    }
}
