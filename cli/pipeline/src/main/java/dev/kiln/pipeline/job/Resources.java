package dev.kiln.pipeline.job;

import dev.kiln.Internal;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The text files that ship inside Kiln. */
@Internal
public final class Resources {
    private Resources() {}

    /** One that lies beside a class, with Unix line ends whatever the checkout had. */
    public static String text(Class<?> owner, String name) {
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read Kiln's own " + name, e);
        }
    }
}
