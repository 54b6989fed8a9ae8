package dev.kiln.output;

import dev.kiln.Internal;
import dev.kiln.files.Fingerprint;
import dev.kiln.io.FileNames;
import dev.kiln.output.OutputPolicy.FinalPlace;
import dev.kiln.output.OutputRecord.Entry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Chooses names in one folder for files whose name is Kiln's to choose. Equal files of one name are shared; a
 * different one gets a numbered name, which its result keeps on later runs. Names that differ only in letter case
 * clash, since many file systems ignore it.
 */
@Internal
public final class FreeNames {
    private final Path folder;
    private final OutputPolicy policy;
    private final OutputRecord record;
    private final Collection<OutputOwner> batch;

    /** These two are keyed by the name in lower case. */
    private final Map<String, String> present = new HashMap<>();

    private final Map<String, Choice> chosen = new HashMap<>();

    private record Choice(String name, String fingerprint) {}

    /** {@code batch} has the results that are written together, which may replace a file that only they share. */
    public FreeNames(Path folder, OutputPolicy policy, Collection<OutputOwner> batch) {
        this.folder = FileNames.real(folder);
        this.policy = policy;
        this.record = new OutputRecord(this.folder);
        this.batch = batch;
        for (String name : Objects.requireNonNullElse(this.folder.toFile().list(), new String[0])) {
            present.merge(folded(name), name, (one, other) -> one.compareTo(other) > 0 ? one : other);
        }
    }

    /** The name to pass to {@link Outputs#writeChosen}: {@code wanted}, or that with "-2", "-3" and so on. */
    public String choose(String wanted, byte[] content, OutputOwner owner) {
        String fingerprint = Fingerprint.ofOutput(content);
        FinalPlace place = policy.finalPlace();
        Set<String> own = place != null
                ? place.earlierNames(folder)
                : record.readOf(owner, folder).map(Entry::file).collect(Collectors.toSet());
        int dot = wanted.lastIndexOf('.') > 0 ? wanted.lastIndexOf('.') : wanted.length();
        String stem = wanted.substring(0, dot);
        String ending = wanted.substring(dot);
        List<String> earlier = own.stream()
                .filter(name -> name.startsWith(stem + "-") && name.endsWith(ending) && !own.contains(wanted))
                .filter(name ->
                        name.substring(dot, name.length() - ending.length()).matches("-[1-9]\\d*"))
                .sorted()
                .toList();
        for (int i = 0; ; i++) {
            int number = i - earlier.size() + 1;
            String name = number < 1 ? earlier.get(i) : number == 1 ? wanted : stem + "-" + number + ending;
            Choice choice = chosen.get(folded(name));
            if (choice == null
                    && (place == null || !place.isTaken(folder.resolve(name), fingerprint))
                    && isFree(name, fingerprint, own.contains(name), owner)) {
                choice = new Choice(name, fingerprint);
                chosen.put(folded(name), choice);
            }
            if (choice != null && choice.fingerprint().equals(fingerprint)) {
                return choice.name();
            }
        }
    }

    private boolean isFree(String name, String fingerprint, boolean own, OutputOwner chooser) {
        Path file = folder.resolve(name);
        List<Entry> entries = record.of(name);
        boolean onlyOurs = own
                && entries.stream()
                        .allMatch(entry -> chooser.owns(folder, entry)
                                || batch.stream().anyMatch(owner -> owner.owns(folder, entry)));
        if (!present.containsKey(folded(name))) {
            return onlyOurs
                    || entries.stream().allMatch(entry -> entry.fingerprint().equals(fingerprint));
        }
        if (!name.equals(present.get(folded(name))) && !own) {
            return false;
        }
        String found = Fingerprint.ofOutput(file);
        return found.equals(fingerprint)
                || onlyOurs
                        && !Files.isSymbolicLink(file)
                        && !policy.isInput(file)
                        && entries.stream()
                                .anyMatch(entry -> entry.fingerprint().equals(found));
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
