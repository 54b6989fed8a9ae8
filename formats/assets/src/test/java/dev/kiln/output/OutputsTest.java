package dev.kiln.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiln.files.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputsTest {
    @TempDir
    Path folder;

    private Path art;
    private Path link;

    @BeforeEach
    void makeAFolderAndALinkToIt() throws IOException {
        art = Files.createDirectory(folder.resolve("art"));
        link = Files.createSymbolicLink(folder.resolve("link"), art);
        Files.writeString(art.resolve("hero.json"), "source");
    }

    @ParameterizedTest
    @CsvSource({"art, art", "art, link", "link, art"})
    void neverReplacesAnInputByWhateverWayItIsReached(String readFrom, String writtenTo) {
        Inputs inputs = new Inputs();
        inputs.child().read(folder.resolve(readFrom).resolve("hero.json"));

        try (Outputs outputs = new Outputs(inputs, file -> {})) {
            outputs.write(folder.resolve(writtenTo).resolve("hero.json"), "result");
            assertThatThrownBy(outputs::commit).hasMessageContaining("the output would replace this input");
        }

        assertThat(art.resolve("hero.json")).hasContent("source");
        assertThat(art.toFile().list()).containsExactly("hero.json");
    }

    @Test
    void replacesAFileThatWasNamedAndNotRead() {
        try (Outputs outputs = new Outputs(new Inputs(), file -> {})) {
            outputs.policy().allow(link.resolve("hero.json"));
            outputs.write(link.resolve("hero.json"), "result");
            outputs.commit();
        }

        assertThat(art.resolve("hero.json")).hasContent("result");
    }

    @Test
    void neverRemovesAnInput() {
        Inputs inputs = new Inputs();
        inputs.read(art.resolve("hero.json"));

        try (Outputs outputs = new Outputs(inputs, file -> {})) {
            outputs.policy().allow(art.resolve("hero.json"));
            outputs.delete(art.resolve("hero.json"));
            outputs.commit();
        }

        assertThat(art.resolve("hero.json")).hasContent("source");
    }
}
