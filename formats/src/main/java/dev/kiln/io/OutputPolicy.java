package dev.kiln.io;

import dev.kiln.Internal;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What one command may replace besides its own earlier files, and what it never may. Safe to share between threads. */
@Internal
public final class OutputPolicy {
    private final Inputs inputs;
    private final Set<Path> named = ConcurrentHashMap.newKeySet();
    private final Map<Path, String> known = new ConcurrentHashMap<>();
    private volatile boolean overwrite;

    OutputPolicy(Inputs inputs) {
        this.inputs = inputs;
    }

    /** Lets any file in the way be replaced, unless it is an input. It lets no more be removed. */
    public void overwrite() {
        overwrite = true;
    }

    public boolean overwrites() {
        return overwrite;
    }

    /** Lets one file be replaced or removed whatever it holds: the user named it, or it is a hidden one of Kiln's. */
    public void allow(Path file) {
        named.add(FileNames.absolute(file));
    }

    /** Takes the word of a cache that Kiln wrote a file with this content. It may then be removed, or replaced if no
     * other result has it on record. */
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
