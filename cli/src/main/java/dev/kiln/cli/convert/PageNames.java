package dev.kiln.cli.convert;

import dev.kiln.cli.batch.MachineException;
import dev.kiln.io.FileNames;
import dev.kiln.io.Sha256;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Hands out the file names of a batch's texture pages. Equal images of one name share a file; a different image gets
 * a numbered name. Assets choose in the batch's order, so the names do not depend on how the threads ran.
 */
final class PageNames {
    /** By absolute path in lower case, since many file systems ignore case. */
    private final Map<String, Claim> claims = new HashMap<>();

    private final BitSet finished = new BitSet();

    private record Claim(String name, byte[] digest) {}

    /** The name for an image in a folder. Waits until every earlier asset has finished choosing. */
    String claim(int turn, Path folder, String wanted, byte[] image) {
        byte[] digest = Sha256.of(ByteBuffer.wrap(image));
        int dot = wanted.lastIndexOf('.') > 0 ? wanted.lastIndexOf('.') : wanted.length();
        synchronized (this) {
            awaitTurn(turn);
            for (int number = 1; ; number++) {
                String name = number == 1 ? wanted : wanted.substring(0, dot) + "-" + number + wanted.substring(dot);
                String key = (FileNames.absolute(folder) + "/" + name).toLowerCase(Locale.ROOT);
                Claim claim = claims.computeIfAbsent(key, unused -> new Claim(name, digest));
                if (Arrays.equals(claim.digest(), digest)) {
                    return claim.name();
                }
            }
        }
    }

    /** Lets later assets choose. */
    synchronized void finish(int turn) {
        finished.set(turn);
        notifyAll();
    }

    private synchronized void awaitTurn(int turn) {
        if (finished.get(turn)) {
            throw new IllegalStateException("an asset's pages are written in one call");
        }
        while (finished.nextClearBit(0) < turn) {
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new MachineException("interrupted");
            }
        }
    }
}
