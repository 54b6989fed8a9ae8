package dev.kiln.image;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

@EnabledIf(Corpus.AVAILABLE)
class PngSuiteTest {
    @Test
    void everyImageDecodesToItsRecordedPixels() throws Exception {
        List<String> rows = Files.readAllLines(Corpus.path("pngsuite/expected.tsv"));
        assertThat(rows).hasSize(162);
        for (String row : rows.subList(1, rows.size())) {
            String[] cells = row.split("\t");
            Path file = Corpus.files("pngsuite", "/" + cells[0]).get(0);
            ImageSource image = ImageSource.onDisk(file, new Inputs());
            byte[] rgba = image.decode().rgba();
            for (int at = 0; at < rgba.length; at += 4) {
                if (rgba[at + 3] == 0) {
                    Arrays.fill(rgba, at, at + 3, (byte) 0);
                }
            }
            String hash = HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(rgba));
            assertThat(image.size() + " " + hash).as(cells[0]).isEqualTo(cells[1] + " x " + cells[2] + " " + cells[3]);
        }
    }
}
