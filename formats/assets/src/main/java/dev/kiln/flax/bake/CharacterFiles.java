package dev.kiln.flax.bake;

import dev.kiln.flax.container.AssetType;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.container.ContainerWriter;
import dev.kiln.flax.container.FlaxContainer;
import dev.kiln.flax.container.Guid;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The files of a character as they are made: names that no file system confuses, and ids that follow from roles. */
final class CharacterFiles {
    private static final int LONGEST_ROLE = 60;

    private final FlaxSettings settings;
    private final Map<String, byte[]> files = new LinkedHashMap<>();
    private final Set<String> namesTaken = new HashSet<>();

    CharacterFiles(FlaxSettings settings) {
        this.settings = settings;
    }

    Guid idOf(String role) {
        return Guid.derivedFrom(settings.idScope() + "\n" + role).marked();
    }

    /** Adds the asset for a role, such as "model", and returns its file. */
    Source add(String role, Function<Guid, FlaxContainer> asset) {
        int[] kept = role.codePoints().limit(LONGEST_ROLE).toArray();
        String shortened = new String(kept, 0, kept.length);
        String base = FileNames.portable(settings.name() + "-" + shortened);
        String name = base;
        for (int number = 2;
                !namesTaken.add(Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT));
                number++) {
            name = base + "-" + number;
        }
        byte[] bytes = ContainerWriter.write(asset.apply(idOf(role)));
        files.put(name + ".flax", bytes);
        // The path only labels diagnostics, and must be one that every locale can spell.
        return new Source(Path.of(name.replaceAll("[^ -~]", "_") + ".flax"), bytes);
    }

    /** As {@link #add}, for an asset whose content is chunk 0. */
    Source add(String role, AssetType type, ByteSlice content) {
        int version = type.versions().get(0);
        return add(
                role,
                id -> FlaxContainer.of(
                        id, type.typeName(), version, ByteSlice.EMPTY, ByteSlice.EMPTY, Map.of(0, content)));
    }

    Map<String, byte[]> files() {
        return Collections.unmodifiableMap(files);
    }
}
