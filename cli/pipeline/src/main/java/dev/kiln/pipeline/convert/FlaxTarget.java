package dev.kiln.pipeline.convert;

import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.diagnostic.Location;
import dev.kiln.flax.bake.EventReceiver;
import dev.kiln.flax.bake.FlaxCharacter;
import dev.kiln.flax.bake.FlaxSettings;
import dev.kiln.flax.content.FlaxColorSpace;
import dev.kiln.flax.content.FlaxIdentity;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.play.NameLookup;
import dev.kiln.pipeline.play.SkinChooser;
import dev.kiln.rig.Skin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes a folder to drop into a Flax project's {@code Content}. */
final class FlaxTarget implements Target {
    @Override
    public String extension() {
        return "";
    }

    @Override
    public boolean takesFound(AssetKind kind) {
        return kind != AssetKind.FLAX_FOLDER;
    }

    @Override
    public void convert(Conversion conversion) {
        conversion.pages().writeNone();
        Asset asset = conversion.asset();
        FlaxSettings settings = settings(conversion);
        conversion
                .attempt(found -> FlaxCharacter.bake(asset.rig(), asset.textures(), asset.places(), settings, found))
                .ifPresent(character -> write(conversion, character));
    }

    private static void write(Conversion conversion, FlaxCharacter character) {
        Asset asset = conversion.asset();
        Job job = conversion.job();
        Location source = Location.of(asset.file());
        character.files().forEach((name, bytes) -> {
            Path file = FileNames.resolveInside(conversion.result(), name, source);
            if (isEditable(name, asset)) {
                job.outputs().writeEditable(file, bytes);
            } else {
                job.outputs().write(file, bytes);
            }
        });
        job.outputs().earlierFiles(conversion.result()).forEach(job.outputs()::delete);
        job.noteOnSuccess(conversion.result() + ": " + summary(character));
    }

    /** The graph and the materials are starting points that users edit in Flax, so edited ones are kept. */
    private static boolean isEditable(String file, Asset asset) {
        return file.startsWith(FileNames.portable(asset.name() + "-graph"))
                || file.startsWith(FileNames.portable(asset.name() + "-material"));
    }

    private static FlaxSettings settings(Conversion conversion) {
        ConvertOptions options = conversion.options();
        Asset asset = conversion.asset();
        List<Skin> named = NameLookup.skins(asset, options.skins);
        List<String> scope = new ArrayList<>(
                List.of(options.flaxNamespace, FlaxIdentity.nameOf(conversion.result(), conversion.output())));
        named.forEach(skin -> scope.add(skin.name()));
        return new FlaxSettings(
                asset.name(),
                String.join("\t", scope),
                Objects.requireNonNullElse(options.tolerance, FlaxSettings.DEFAULT_TOLERANCE),
                Objects.requireNonNullElse(options.fps, 0.0),
                named.isEmpty() ? SkinChooser.ifNeeded(asset.rig()) : named,
                Objects.requireNonNullElse(options.flaxModel, 0),
                eventReceiver(options, conversion.job()),
                Objects.requireNonNullElseGet(
                        options.flaxColorSpace, () -> FlaxColorSpace.ofProjectAt(conversion.result())));
    }

    private static @Nullable EventReceiver eventReceiver(ConvertOptions options, Job job) {
        if (options.flaxEventScript != null) {
            return EventReceiver.ofVisualScript(job.inputs().read(options.flaxEventScript), job.diagnostics());
        }
        return options.flaxEventClass == null ? null : EventReceiver.named(options.flaxEventClass);
    }

    private static String summary(FlaxCharacter character) {
        long bytes = character.files().values().stream()
                .mapToLong(file -> file.length)
                .sum();
        String loose = character.looseVertices() == 0 ? "" : " (" + character.looseVertices() + " for single vertices)";
        return Decimals.count(character.files().size(), "file") + ", " + Decimals.bytes(bytes) + "; "
                + Decimals.count(character.bones(), "bone") + loose + ", " + Decimals.count(character.keys(), "key")
                + ", worst vertex error " + Decimals.format(character.worstError(), 3) + "; model version "
                + character.modelVersion() + (character.modelVersion() == 4 ? "" : ", for Flax 1.10 and later");
    }
}
