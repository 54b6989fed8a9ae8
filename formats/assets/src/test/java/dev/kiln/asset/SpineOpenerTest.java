package dev.kiln.asset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.FileNames;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.DrawList;
import dev.kiln.pose.Sampler;
import dev.kiln.pose.Tessellator;
import dev.kiln.rig.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpineOpenerTest {
    private static final Path JSON = Fixtures.path("spine/gadget-4.2.json");
    private static final Path ATLAS = Fixtures.path("spine/gadget.atlas");

    @TempDir
    Path folder;

    private final Diagnostics diagnostics = new Diagnostics();

    @BeforeEach
    void copyThePage() throws IOException {
        Files.copy(Fixtures.path("spine/gadget.png"), folder.resolve("gadget.png"));
    }

    private Optional<Asset> open(String name, OpenOptions options) {
        return new Assets(new Inputs(), options, diagnostics).open(folder.resolve(name));
    }

    private Asset open(String name) {
        return open(name, OpenOptions.DEFAULT).orElseThrow(() -> new AssertionError(diagnostics));
    }

    private void copy(Path source, String name) throws IOException {
        Files.copy(source, folder.resolve(name));
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    @ParameterizedTest
    @CsvSource({
        "hero-pro.atlas, hero.atlas",
        "hero.atlas, hero-pma.atlas",
        "hero.atlas.txt, other.atlas",
        "hero-pma.atlas, other.atlas",
        "HERO.atlas, other.atlas",
        "only.atlas, notes.txt"
    })
    void findsTheLikeliestAtlas(String expected, String decoy) throws IOException {
        copy(JSON, "hero-pro.json");
        copy(ATLAS, expected);
        copy(ATLAS, decoy);
        assertThat(FileNames.name(open("hero-pro.json").textures().places().file()))
                .isEqualToIgnoringCase(expected);
    }

    @Test
    void severalUnrelatedAtlasesAreListedUnlessOneIsNamedOrNoneIsNeeded() throws IOException {
        copy(JSON, "hero.json");
        copy(ATLAS, "a.atlas");
        copy(ATLAS, "b.atlas");
        assertThat(open("hero.json", OpenOptions.DEFAULT.withAtlas(folder.resolve("b.atlas"))))
                .isPresent();
        assertThat(open("hero.json", OpenOptions.DEFAULT.withTextures(OpenOptions.TextureNeed.IF_FOUND)))
                .isPresent();
        assertThat(open("hero.json", OpenOptions.DEFAULT)).isEmpty();
        assertThat(diagnostics.toString()).contains("atlas-missing", "a.atlas, b.atlas", "--atlas");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hero.skel.bytes", "hero.dat", "hero.json"})
    void aBinaryIsKnownByItsContentEvenIfItStartsWithABrace(String name) throws IOException {
        byte[] bytes = Files.readAllBytes(Fixtures.path("spine/gadget-4.2.skel"));
        bytes[0] = '{';
        Files.write(folder.resolve(name), bytes);
        copy(ATLAS, "hero.atlas.txt");
        assertThat(open(name).kind()).isEqualTo(AssetKind.SPINE_SKEL);
        assertThat(open(name).name()).isEqualTo("hero");
    }

    @Test
    void jsonUnderTheNameOfABinaryAndJsonWithoutQuotesAreOpened() throws IOException {
        copy(JSON, "hero.skel");
        write("minimal.json", Files.readString(JSON).replaceAll("\"(\\w+)\":", "$1:"));
        copy(ATLAS, "hero.atlas");
        assertThat(open("hero.skel").kind()).isEqualTo(AssetKind.SPINE_JSON);
        assertThat(open("minimal.json").rig()).isEqualTo(open("hero.skel").rig());
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsMarkedTextWithWindowsLineEndsAndAtlasFieldsInAnyOrder(String charset) throws IOException {
        String atlas = Files.readString(ATLAS).replaceAll("(  rotate.*\n)(  xy.*\n)(  size.*\n)", "$3$2$1") + "\n\n";
        for (Map.Entry<String, String> file :
                Map.of("hero.json", Files.readString(JSON), "hero.atlas", atlas).entrySet()) {
            String text = (char) 0xfeff + file.getValue().replace("\n", "\r\n");
            Files.write(folder.resolve(file.getKey()), text.getBytes(charset));
        }
        Asset plain = Assets.load(JSON, OpenOptions.DEFAULT);
        assertThat(open("hero.json").rig()).isEqualTo(plain.rig());
        assertThat(open("hero.json").textures().atlas())
                .isEqualTo(plain.textures().atlas());
    }

    @Test
    void aLocaleWithADecimalCommaAndADotlessIChangesNothing() {
        Rig expected = Assets.load(JSON, OpenOptions.DEFAULT).rig();
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        try {
            assertThat(Assets.load(JSON, OpenOptions.DEFAULT).rig()).isEqualTo(expected);
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void everyMissingRegionIsListedWithItsSkinSlotAndANearName() throws IOException {
        write("hero.json", Files.readString(JSON).replace("\"path\": \"body\"", "\"path\": \" body\""));
        write("hero.atlas", Files.readString(ATLAS).replace("spark09", "Spark09"));
        assertThat(open("hero.json", OpenOptions.DEFAULT)).isEmpty();
        String spaced = "uses \" body\", which hero.atlas lacks."
                + " Did you mean \"body\"? An atlas drops the spaces around a name.";
        assertThat(diagnostics.list())
                .filteredOn(Diagnostic::isError)
                .allMatch(it -> it.rule() == Rule.REGION_MISSING && it.where().line() > 1)
                .extracting(Diagnostic::message)
                .containsExactly(
                        "slot \"flag\" of skin \"default\" " + spaced,
                        "slot \"spark\" of skin \"default\" uses \"spark09\","
                                + " which hero.atlas lacks. Did you mean \"Spark09\"?",
                        "slot \"sleeve\" of skin \"fancy\" " + spaced);
    }

    /** The page is half its declared size, and the atlas has a scale; neither may move a texture coordinate. */
    @ParameterizedTest
    @CsvSource({"0, 10, 4, 18, 4", "90, 10, 12, 10, 4", "180, 18, 10, 10, 10", "270, 16, 4, 16, 12"})
    void aTurnedRegionOfAResizedPageIsSampledRightly(int degrees, int leftX, int leftY, int rightX, int rightY)
            throws IOException {
        write("hero.atlas", "gadget.png\nsize: 96, 24\nscale: 0.5\na\nbounds: 10, 4, 8, 6\nrotate: " + degrees);
        write(
                "hero.json",
                skeleton(
                        "{'name': 's', 'bone': 'root', 'attachment': 'a'}",
                        "'s': {'a': {'type': 'mesh',"
                                + "'uvs': [0,0, 1,0, 0,1], 'triangles': [0,1,2], 'vertices': [0,6, 8,6, 0,0]}}",
                        ""));
        float[] vertices = draw(open("hero.json")).vertices();
        assertThat(diagnostics.list()).extracting(Diagnostic::rule).containsExactly(Rule.PAGE_SIZE_MISMATCH);
        int first = DrawList.UV;
        int second = DrawList.STRIDE + DrawList.UV;
        assertThat(new float[] {
                    96 * vertices[first], 24 * vertices[first + 1], 96 * vertices[second], 24 * vertices[second + 1]
                })
                .containsExactly(new float[] {leftX, leftY, rightX, rightY}, Offset.offset(1e-4f));
    }

    /** The target is at the chain's root, at its full reach and beyond it, and then with bones of no length. */
    @ParameterizedTest
    @CsvSource({"10, 0", "10, 20", "10, 90", "0, 0", "0, 7"})
    void ikAtItsLimitsKeepsThePictureFinite(int length, int reach) throws IOException {
        copy(ATLAS, "hero.atlas");
        String bones = ", {'name': 'a', 'parent': 'root', 'length': %d},"
                + " {'name': 'b', 'parent': 'a', 'length': %<d, 'x': %<d},"
                + "{'name': 'goal', 'parent': 'root', 'x': %d}],"
                + " 'ik': [{'name': 'k', 'bones': ['a', 'b'], 'target': 'goal',"
                + "'stretch': true}";
        write(
                "hero.json",
                skeleton(
                        "{'name': 's', 'bone': 'b', 'attachment': 'body'}",
                        "'s': {'body': {'width': 8, 'height': 8}}",
                        String.format(Locale.ROOT, bones, length, reach)));
        assertThat(area(draw(open("hero.json")))).isBetween(63.9, 400.0);
    }

    @Test
    void aMaskThroughTheVerticesOfAMeshKeepsWhatIsInside() throws IOException {
        copy(ATLAS, "hero.atlas");
        write(
                "hero.json",
                skeleton(
                        "{'name': 'm', 'bone': 'root', 'attachment': 'm'},"
                                + " {'name': 's', 'bone': 'root', 'attachment': 'body'}",
                        "'m': {'m': {'type': 'clipping', 'vertexCount': 3, 'vertices': [0,0, 8,0, 8,8]}},"
                                + "'s': {'body': {'type': 'mesh', 'uvs': [0,1,"
                                + " 1,1, 1,0, 0,0], 'triangles': [0,1,2, 2,3,0],"
                                + "'vertices': [0,0, 8,0, 8,8, 0,8]}}",
                        ""));
        assertThat(area(draw(open("hero.json")))).isCloseTo(32, Offset.offset(1e-4));
    }

    private static String skeleton(String slots, String attachments, String afterRoot) {
        return ("{'skeleton': {'spine': '4.2.1'}, 'bones': [{'name': 'root'}" + afterRoot + "], 'slots': [" + slots
                        + "], 'skins': [{'name': 'default', 'attachments': {" + attachments + "}}]}")
                .replace('\'', '"');
    }

    private static DrawList draw(Asset asset) {
        CompiledRig compiled = CompiledRig.of(asset.rig());
        return new Tessellator(compiled, asset.textures().atlas()).draw(new Sampler(compiled, List.of()).at(null, 0));
    }

    private static double area(DrawList list) {
        float[] v = list.vertices();
        double area = 0;
        for (int i = 0; i < list.indexCount(); i += 3) {
            int a = DrawList.STRIDE * list.indices()[i];
            int b = DrawList.STRIDE * list.indices()[i + 1];
            int c = DrawList.STRIDE * list.indices()[i + 2];
            area += Math.abs((v[b] - v[a]) * (v[c + 1] - v[a + 1]) - (v[c] - v[a]) * (v[b + 1] - v[a + 1])) / 2;
        }
        return area;
    }
}
