package dev.kiln.asset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssetsTest {
    @TempDir
    Path folder;

    private final Diagnostics diagnostics = new Diagnostics();
    private final Assets assets = new Assets(new Inputs(), OpenOptions.DEFAULT, diagnostics);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hero.json  | ''                                         | the file is empty
            hero.skel  | version https://git-lfs.github.com/spec/v1 | Git LFS pointer
            hero.png   | version https://git-lfs.github.com/spec/v1 | Git LFS pointer
            hero.json  | {"armature": [], "version": "5.5"}         | DragonBones
            hero.dbbin | DBDT1234                                   | DragonBones
            hero.ani   | ..LAYASKELETON3D:01                        | binary 3D animation
            wait.ani   | RIFF1234ACON                               | animated cursor
            hero.atlas | images {                                   | Defold
            hero.spine | xyz                                        | Spine project file
            hero.json  | {"name": "a package"}                      | no asset that Kiln knows
            """)
    void namesWhyAFileIsNoAsset(String name, String content, String cause) throws IOException {
        assertThat(assets.open(Files.writeString(folder.resolve(name), content)))
                .isEmpty();
        assertThat(diagnostics.list()).singleElement().asString().contains(name, cause);
    }

    @Test
    void anotherProgramsAtlasIsPassedOverUnlessASkeletonNeedsIt() throws IOException {
        Path atlas = Files.writeString(folder.resolve("hero.atlas"), "images {\n  image: \"/a.png\"\n}\n");
        assertThat(assets.kindOf(atlas)).isEmpty();

        assets.open(Files.copy(Fixtures.path("demo/cinder.json"), folder.resolve("hero.json")));
        assertThat(diagnostics.list()).singleElement().asString().contains("hero.atlas", "Defold");
    }

    @Test
    void tellsAKindByContentNotByName() throws IOException {
        Path disguised = Files.copy(Fixtures.path("demo/cinder.json"), folder.resolve("hero.skel"));
        assertThat(assets.kindOf(disguised)).contains(AssetKind.SPINE_JSON);
    }

    @Test
    void inAFolderOtherFilesArePassedOverButABrokenAssetIsAFault() throws IOException {
        Files.writeString(folder.resolve("a.txt"), "notes");
        Files.writeString(folder.resolve("b.json"), "[1, 2]");
        Files.writeString(folder.resolve("c.json"), "{\"skeleton\": {");
        List<Candidate> found = assets.find(List.of(folder, folder.resolve("a.txt")));

        assertThat(found).extracting(Candidate::relative).containsExactly("a.txt", "b.json", "c.json");
        assertThat(assets.kindOf(found.get(0))).isEmpty();
        assertThat(assets.kindOf(found.get(1))).isEmpty();
        assertThatThrownBy(() -> assets.kindOf(found.get(2))).hasMessageContaining("c.json:1: error malformed-file");
    }
}
