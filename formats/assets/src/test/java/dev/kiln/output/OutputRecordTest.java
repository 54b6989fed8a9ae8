package dev.kiln.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records that were damaged, merged or left half done, and folders with links and leftovers. */
class OutputRecordTest {
    @TempDir
    Path temp;

    private Path out;
    private Path record;

    @BeforeEach
    void writeTwoFiles() {
        out = temp.resolve("out");
        record = out.resolve(".kiln-outputs");
        replaceAll(out, Map.of("a.txt", "a1", "b.txt", "b1"));
    }

    private Outputs outputs() {
        Outputs outputs = new Outputs(new Inputs(), file -> {});
        outputs.belongTo(new OutputOwner("test", List.of(temp)));
        return outputs;
    }

    private void replaceAll(Path folder, Map<String, String> files) {
        try (Outputs outputs = outputs()) {
            files.forEach((name, text) -> outputs.write(folder.resolve(name), text));
            outputs.earlierFiles(folder).forEach(outputs::delete);
            outputs.commit();
        }
    }

    @Test
    void aRecordCannotReachOutsideItsFolderOrAFileOfOtherContent() throws IOException {
        Path outside = Files.writeString(temp.resolve("a.txt"), "a1");
        Files.writeString(out.resolve("mine.txt"), "mine");
        Files.createSymbolicLink(out.resolve("link.txt"), outside);
        String text = Files.readString(record);
        StringBuilder forged = new StringBuilder("\0\t\t\n");
        for (String name : List.of("../a.txt", outside.toString(), "mine.txt", "link.txt", "..", ".", "\0")) {
            forged.append(text.replace("a.txt", name));
        }
        Files.writeString(record, forged);

        replaceAll(out, Map.of("b.txt", "b2"));

        assertThat(outside).hasContent("a1");
        assertThat(out.toFile().list()).contains("a.txt", "mine.txt", "link.txt");
    }

    @Test
    void bothSidesOfAMergeConflictCount() throws IOException {
        String ours = Files.readString(record);
        replaceAll(out, Map.of("a.txt", "a2", "b.txt", "b2"));
        Files.writeString(record, "<<<<<<< HEAD\n" + ours + "=======\n" + Files.readString(record) + ">>>>>>> art\n");
        Files.writeString(out.resolve("a.txt"), "a1");

        replaceAll(out, Map.of("a.txt", "a3", "b.txt", "b3"));

        assertThat(out.resolve("a.txt")).hasContent("a3");
        assertThat(Files.readAllLines(record)).hasSize(3);
    }

    @Test
    void aCommitThatStopsBetweenRenamesLeavesNothingInTheWay() throws IOException {
        try (Outputs outputs = outputs()) {
            outputs.write(out.resolve("b.txt"), "b2");
            try (Stream<Path> files = Files.list(out)) {
                files.filter(file -> file.toString().endsWith(Outputs.STAGING_SUFFIX))
                        .forEach(Outputs::deleteIfPossible);
            }
            outputs.write(out.resolve("a.txt"), "a2");
            assertThatThrownBy(outputs::commit).isInstanceOf(UncheckedIOException.class);
        }
        assertThat(out.resolve("a.txt")).hasContent("a2");
        assertThat(out.resolve("b.txt")).hasContent("b1");

        replaceAll(out, Map.of("a.txt", "a3", "b.txt", "b3"));
        assertThat(out.resolve("b.txt")).hasContent("b3");
    }

    @Test
    void aKilledRunsFilesGoWithTheNextButALiveRunsStay() throws IOException {
        Files.writeString(out.resolve(".1234" + Outputs.STAGING_SUFFIX), "half");
        Files.createFile(out.resolve(".kiln-lock"));
        try (Outputs live = outputs()) {
            live.write(out.resolve("c.txt"), "c");
            replaceAll(out, Map.of("a.txt", "a2"));
            live.commit();
        }
        assertThat(out.toFile().list()).containsExactlyInAnyOrder(".kiln-outputs", "a.txt", "c.txt");
    }

    @Test
    void aLinkIsTheUsersButALinkedFolderIsTheFolder() throws IOException {
        replaceAll(Files.createSymbolicLink(temp.resolve("link"), out), Map.of("a.txt", "a2"));
        assertThat(out.toFile().list()).containsExactlyInAnyOrder(".kiln-outputs", "a.txt");

        Files.createSymbolicLink(out.resolve("c.txt"), temp.resolve("nowhere"));
        assertThatThrownBy(() -> replaceAll(out, Map.of("c.txt", "c"))).hasMessageContaining("no record of writing it");
        assertThat(out.resolve("c.txt")).isSymbolicLink();
    }

    @Test
    void moreFoldersThanLocksAreWrittenAndLeftClean() throws IOException {
        try (Outputs outputs = outputs()) {
            for (int i = 0; i < 600; i++) {
                outputs.write(temp.resolve("many/" + i + "/a.txt"), "a");
            }
            outputs.commit();
        }
        try (Stream<Path> files = Files.walk(temp.resolve("many"))) {
            assertThat(files.filter(Files::isRegularFile).map(FileNames::name))
                    .hasSize(1200)
                    .containsOnly("a.txt", ".kiln-outputs");
        }
    }

    @Test
    void anyFileNameSurvivesTheRecord() {
        String name = "100%09 \t\n<e>.txt";
        replaceAll(out, Map.of(name, "1"));
        replaceAll(out, Map.of(name, "2"));
        assertThat(out.resolve(name)).hasContent("2");
    }
}
