package dev.kiln.spine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.atlas.Atlas;
import dev.kiln.compact.KilnFile;
import dev.kiln.compact.KilnWriter;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Rig;
import dev.kiln.spine.version.SpineVersion;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Exports of Spine 2.1 to 3.5, against the poses that the runtimes of their time gave. */
@EnabledIf(Corpus.AVAILABLE)
class EarlyCorpusTest {
    static List<Path> exports() {
        return Stream.of(".json", ".skel")
                .flatMap(it -> Corpus.files("spine-early", it).stream())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("exports")
    void givesItsReferencePosesAsItsOwnVersionAndFromItsKiln(Path file) {
        Skeletons.Reading reading = Skeletons.read(new Inputs().read(file));
        assertThat(reading.diagnostics()).allMatch(it -> it.problem().contains("by its syntax"));
        Rig rig = reading.rig().orElseThrow();
        assertThat(SpineVersion.of(rig))
                .isEqualTo(SpineVersion.parse(FileNames.name(file.getParent().getParent())));

        String name = FileNames.name(file).replace(".json", "");
        Source poses = new Inputs().read(file.resolveSibling(name + ".poses.json.gz"));
        boolean paths = rig.constraints().stream().anyMatch(Constraint.FollowPath.class::isInstance);
        Rig stored = KilnFile.of(new Source(file, KilnWriter.write(file, rig, Atlas.EMPTY, List.of())))
                .rig();
        assertThat(stored.equals(rig)).isTrue();
        Skeletons.assertGivesPoses(stored, poses, paths ? 0.1 : 0.05);
    }
}
