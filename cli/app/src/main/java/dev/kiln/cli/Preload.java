package dev.kiln.cli;

import dev.kiln.files.Fingerprint;
import dev.kiln.image.Png;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.text.TextEncoding;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** Starts the libraries that a command will need on a second core, while the first builds the argument parser. */
final class Preload extends Thread {
    private final boolean packs;

    Preload(List<String> arguments) {
        super("kiln-preload");
        packs = arguments.contains("pack");
    }

    @Override
    public void run() {
        if (packs) {
            Png.prepare();
        } else {
            Source sample = Source.ofText(Path.of("sample.json"), "{\"a\": [{\"b\": \"c\"}, [1, 0.5]]}");
            Json.of(sample);
            TextEncoding.decodeHead(sample);
        }
        Fingerprint.of(UUID.randomUUID().toString());
    }
}
