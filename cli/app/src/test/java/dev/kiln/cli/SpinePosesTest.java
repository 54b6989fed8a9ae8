package dev.kiln.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.compare.PoseErrors;
import dev.kiln.compare.PoseFile;
import dev.kiln.diagnostic.Location;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.pipeline.play.RequestPoser;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every skeleton of the corpus against the poses that the official runtimes give for it. */
@EnabledIf(Corpus.AVAILABLE)
class SpinePosesTest {
    private static final String POSES = ".poses.json.gz";

    static List<Path> poseFiles() {
        return Corpus.files("spine", POSES);
    }

    @Test
    void theCorpusIsWhole() {
        assertThat(poseFiles()).hasSize(52);
    }

    @ParameterizedTest
    @MethodSource("poseFiles")
    void jsonMatches(Path poses) {
        assertMatches(poses, ".json", isOfVersion(poses, "3.6") ? 0.1 : 0.05);
    }

    static List<Path> poseFilesWithSkel() {
        return poseFiles().stream()
                .filter(poses -> Files.exists(sibling(poses, ".skel")))
                .toList();
    }

    /** The poses are those of the JSON, which exports before 4.3 round coarsely. */
    @ParameterizedTest
    @MethodSource("poseFilesWithSkel")
    void skelMatches(Path poses) {
        assertMatches(poses, ".skel", isOfVersion(poses, "4.3") ? 0.1 : 4);
    }

    private static void assertMatches(Path poses, String extension, double tolerance) {
        Asset asset =
                Assets.load(sibling(poses, extension), OpenOptions.DEFAULT.withTextures(OpenOptions.TextureNeed.NONE));
        PoseErrors errors = new PoseFile(new Inputs().read(poses)).compare(asset.rig(), new RequestPoser(asset));
        assertThat(errors.poses()).isNotEmpty();
        assertThat(errors.faults(tolerance, Location.of(asset.file()))).isEmpty();
    }

    private static boolean isOfVersion(Path file, String version) {
        return file.startsWith(Corpus.path("spine/" + version));
    }

    private static Path sibling(Path poses, String extension) {
        return poses.resolveSibling(poses.getFileName().toString().replace(POSES, extension));
    }
}
