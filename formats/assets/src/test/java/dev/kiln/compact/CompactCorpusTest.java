package dev.kiln.compact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Atlas;
import dev.kiln.fixtures.Corpus;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.rig.Rig;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

@EnabledIf(Corpus.AVAILABLE)
class CompactCorpusTest {
    private static final OpenOptions NO_TEXTURES = OpenOptions.DEFAULT.withTextures(OpenOptions.TextureNeed.NONE);

    private static byte[] convert(Path source) {
        Rig rig = Assets.load(source, NO_TEXTURES).rig();
        byte[] bytes = KilnWriter.write(source, rig, Atlas.EMPTY, List.of());
        assertThat(KilnFile.of(new Source(source, bytes)).rig().equals(rig))
                .as("%s", source)
                .isTrue();
        return bytes;
    }

    private static int gzipped(Path file) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            Files.copy(file, out);
        }
        return bytes.size();
    }

    private static Path jsonOf(Path skel) {
        return skel.resolveSibling(FileNames.baseName(skel) + ".json");
    }

    @Test
    void bothExportsOfEverySkeletonComeBackExactlyAndBeatGzip() throws IOException {
        for (Path skel : Corpus.files("spine", ".skel")) {
            assertThat(convert(jsonOf(skel)).length).as("%s", jsonOf(skel)).isLessThan(gzipped(skel));
            assertThat(convert(skel).length).as("%s", skel).isLessThan(gzipped(skel));
        }
    }

    @Test
    void version42TakesUnderAFifthOfItsSkelBytes() throws IOException {
        long skelBytes = 0;
        long kilnBytes = 0;
        for (Path skel : Corpus.files("spine/4.2", ".skel")) {
            skelBytes += Files.size(skel);
            kilnBytes += convert(jsonOf(skel)).length;
        }

        assertThat(kilnBytes).isPositive().isLessThan(skelBytes / 5);
    }
}
