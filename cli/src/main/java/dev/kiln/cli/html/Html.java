package dev.kiln.cli.html;

import dev.kiln.Internal;
import dev.kiln.cli.batch.Console;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Pieces of self-contained pages. */
@Internal
public final class Html {
    private Html() {}

    /** Any name, made safe as text or as a quoted attribute. */
    public static String text(String raw) {
        return Console.printable(raw)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }

    /** A text resource beside a class, with Unix line ends. */
    public static String template(Class<?> owner, String name) {
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
