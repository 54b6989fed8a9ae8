package dev.kiln.cli.command;

import dev.kiln.flax.content.FlaxColorSpace;
import dev.kiln.pipeline.convert.ConvertOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code convert} that only {@code --to flax} takes. */
final class FlaxArguments {
    @Option(
            names = "--skin",
            paramLabel = "NAME",
            description = "The skin that a Flax model wears; several combine. Default: whatever shows the character.")
    private List<String> skins = new ArrayList<>();

    @Option(
            names = "--flax-model",
            paramLabel = "VERSION",
            description = "4 (every Flax; 256 bones) or 30 (Flax 1.10 and later). Default: 4 unless it loses accuracy.")
    private @Nullable Integer modelVersion;

    @Option(
            names = "--flax-event-class",
            paramLabel = "CLASS",
            description = "The AnimEvent script class that receives events. Default: events are left out.")
    private @Nullable String eventClass;

    @Option(
            names = "--flax-event-script",
            paramLabel = "FILE",
            description = "The Visual Script that receives events, in place of a class.")
    private @Nullable Path eventScript;

    @Option(
            names = "--flax-color-space",
            paramLabel = "SPACE",
            description = "gamma or linear. Default: that of the Flax project written into, else gamma.")
    private @Nullable FlaxColorSpace colorSpace;

    @Option(
            names = "--flax-namespace",
            paramLabel = "TEXT",
            description = "Goes into the asset ids, to keep apart characters of one name from different runs.")
    private String namespace = "";

    ConvertOptions addTo(ConvertOptions options) {
        return options.withSkins(skins)
                .withFlaxModel(modelVersion)
                .withFlaxEventClass(eventClass)
                .withFlaxEventScript(eventScript)
                .withFlaxColorSpace(colorSpace)
                .withFlaxNamespace(namespace);
    }
}
