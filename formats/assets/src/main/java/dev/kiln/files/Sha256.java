package dev.kiln.files;

import dev.kiln.Internal;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** For content that is told apart, or named, by its digest. */
@Internal
public final class Sha256 {
    private Sha256() {}

    /** Of the buffers' remaining bytes, one after another. */
    public static byte[] of(ByteBuffer... contents) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (ByteBuffer content : contents) {
                digest.update(content);
            }
            return digest.digest();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
