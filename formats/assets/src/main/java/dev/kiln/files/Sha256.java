package dev.kiln.files;

import dev.kiln.Internal;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** For content that is told apart, or named, by its digest. */
@Internal
public final class Sha256 {
    private Sha256() {}

    /** Of the buffer's remaining bytes. */
    public static byte[] of(ByteBuffer content) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update(content);
            return digest.digest();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
