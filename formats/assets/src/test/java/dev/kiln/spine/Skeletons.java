package dev.kiln.spine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.compare.PoseComparison;
import dev.kiln.compare.PoseErrors;
import dev.kiln.compare.PoseFile;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.Source;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigIntegrity;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.draft.EditorData;
import dev.kiln.spine.skel.SkelWriter;
import dev.kiln.spine.version.SpineVersion;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes and reads skeletons for the tests. JSON is written with single quotes. */
public final class Skeletons {
    private Skeletons() {}

    /** What reading a file gave. */
    record Reading(Optional<Rig> rig, List<Diagnostic> diagnostics) {
        List<String> rules() {
            return diagnostics.stream().map(it -> it.rule().id()).toList();
        }

        Diagnostic only() {
            assertThat(diagnostics).hasSize(1);
            return diagnostics.get(0);
        }
    }

    /** A skeleton with the bones root and arm and the slot "skin", and whatever {@code rest} adds. */
    public static Source json(String version, String rest) {
        return text("{'skeleton': {'spine': '" + version + "'},\n"
                + "'bones': [{'name': 'root'}, {'name': 'arm', 'parent': 'root', 'length': 10}],\n"
                + "'slots': [{'name': 'skin', 'bone': 'arm', 'attachment': 'a'}]" + (rest.isEmpty() ? "" : ",\n")
                + rest + "}");
    }

    public static Source text(String json) {
        return Source.ofText(Path.of("test.json"), json.replace('\'', '"'));
    }

    /** The fixture that has every feature of a version. */
    public static Source gadget(SpineVersion version, String ending) {
        return new Inputs().read(Fixtures.path("spine/gadget-" + version + ending));
    }

    static Reading read(Source source) {
        Diagnostics diagnostics = new Diagnostics();
        Places places = new Places(source.file());
        Optional<Rig> rig = diagnostics.attempt(() -> {
            Rig read = source.file().toString().endsWith(".skel")
                    ? SpineReader.readBinary(source, diagnostics, places)
                    : SpineReader.readJson(source, diagnostics, places);
            RigIntegrity.check(read, places, diagnostics);
            return read;
        });
        return new Reading(rig, diagnostics.list());
    }

    public static Rig rig(Source source) {
        Reading reading = read(source);
        return reading.rig().orElseThrow(() -> new AssertionError(reading.diagnostics()));
    }

    public static Source write(Rig rig) {
        Diagnostics diagnostics = new Diagnostics();
        Path file = Path.of("written.skel");
        byte[] bytes = SkelWriter.write(rig, new EditorData(), new Places(file), diagnostics);
        assertThat(diagnostics.list()).isEmpty();
        return new Source(file, bytes);
    }

    /** The first timeline of the first animation. */
    public static Timeline.Curved timeline(Rig rig) {
        return (Timeline.Curved) rig.animations().get(0).timelines().get(0);
    }

    public static List<Float> firstValues(Timeline.Curved timeline) {
        return timeline.keys().stream().map(key -> key.values().get(0)).toList();
    }

    public static void assertPlaysAlike(Rig expected, Rig actual, double tolerance) {
        assertThat(PoseComparison.of(expected, actual).faults(tolerance, Location.of(Path.of("result"))))
                .isEmpty();
    }

    /** Compares a rig with poses that an official runtime gave. */
    static void assertGivesPoses(Rig rig, Source poses, double tolerance) {
        CompiledRig compiled = CompiledRig.of(rig);
        PoseErrors errors = new PoseFile(poses).compare(rig, request -> {
            List<Skin> skins = Stream.ofNullable(request.skin())
                    .map(name -> rig.skin(name).orElseThrow())
                    .toList();
            Animation animation = request.animation() == null
                    ? null
                    : rig.animation(request.animation()).orElseThrow();
            return new Sampler(compiled, skins).at(animation, request.seconds());
        });
        assertThat(errors.faults(tolerance, poses.location())).isEmpty();
    }
}
