package dev.kiln.laya;

import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.RegionCutter;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.image.Pixels;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** An asset with all that was said about it, and ways to look at its poses. */
public record Opened(Optional<Asset> result, List<Diagnostic> diagnostics) {
    public static Opened open(Path file) {
        return open(file, OpenOptions.DEFAULT);
    }

    public static Opened open(Path file, OpenOptions options) {
        Diagnostics found = new Diagnostics();
        return new Opened(new Assets(new Inputs(), options, found).open(file), found.list());
    }

    /** Writes JSON in which single quotes stand for double ones. */
    public static Path write(Path file, String json) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, json.replace('\'', '"'));
    }

    public Asset asset() {
        return result.orElseThrow(() -> new AssertionError(diagnostics));
    }

    public Rig rig() {
        return asset().rig();
    }

    public List<Rule> rules() {
        return diagnostics.stream().map(Diagnostic::rule).toList();
    }

    public Animation animation(String name) {
        return rig().animation(name).orElseThrow();
    }

    /** Null is the setup pose. */
    public Pose at(String animation, double seconds) {
        return new Sampler(CompiledRig.of(rig()), List.of())
                .at(animation == null ? null : animation(animation), seconds);
    }

    /** The names of the attachments that are drawn, back to front. */
    public List<String> shown(String animation, double seconds) {
        Pose pose = at(animation, seconds);
        return IntStream.range(0, rig().slots().size())
                .mapToObj(place -> pose.attachment(pose.slotAt(place)))
                .filter(Objects::nonNull)
                .map(Attachment::name)
                .toList();
    }

    /** Bottom left, top left, top right and bottom right of what a slot shows, to three decimals. */
    public float[] corners(String animation, double seconds, int slot) {
        float[] corners = new float[8];
        at(animation, seconds).worldVertices(slot, corners);
        for (int i = 0; i < corners.length; i++) {
            corners[i] = Math.round(corners[i] * 1000) / 1000f;
        }

        return corners;
    }

    /** The untrimmed picture that a slot shows. */
    public Pixels picture(String animation, double seconds, int slot) {
        String name = ((Attachment.Quad) at(animation, seconds).attachment(slot))
                .picture()
                .path();
        Region region = asset().textures().atlas().regionsByName().get(name);
        return new RegionCutter(asset().textures(), region.page()).untrimmed(region);
    }
}
