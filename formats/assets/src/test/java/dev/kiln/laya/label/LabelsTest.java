package dev.kiln.laya.label;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kiln.diagnostic.Rule;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.laya.Opened;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * In the font Kiln Blocks at size 20, each letter is 20 wide, and an A is a square from 2 to 18 across and 0 to 16
 * down.
 */
class LabelsTest {
    @TempDir
    Path project;

    private void addFont(String extension) throws IOException {
        Path fonts = Files.createDirectories(project.resolve("assets/fonts"));
        Files.copy(Fixtures.path("laya3/fonts/blocks." + extension), fonts.resolve("blocks." + extension));
        Opened.write(fonts.resolve("blocks." + extension + ".meta"), "{'uuid':'" + extension + "'}");
    }

    private Opened label(String properties) throws IOException {
        return Opened.open(Opened.write(
                project.resolve("assets/a.lh"), "{'_$ver':1,'_$type':'Label','fontSize':20," + properties + "}"));
    }

    /** The left, top, right and bottom of what is painted, in Laya's units. */
    private static List<Integer> inkOf(Opened opened) {
        Pixels pixels = opened.picture(null, 0, 0);
        float[] corners = opened.corners(null, 0, 0);
        double unit = (corners[4] - corners[2]) / pixels.width();
        double[] box = {1e9, 1e9, -1e9, -1e9};
        for (int y = 0; y < pixels.height(); y++) {
            for (int x = 0; x < pixels.width(); x++) {
                if ((pixels.get(x, y) & 0xff) > 127) {
                    box = new double[] {
                        Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x + 1), Math.max(box[3], y + 1)
                    };
                }
            }
        }
        double[] edges = box;
        return IntStream.range(0, 4)
                .mapToObj(i -> (int) Math.round(edges[i] * unit + (i % 2 == 0 ? corners[2] : -corners[3])))
                .toList();
    }

    private static int colorAt(Opened opened, double x, double y) {
        float[] corners = opened.corners(null, 0, 0);
        return opened.picture(null, 0, 0).get((int) (2 * (x - corners[2])), (int) (2 * (y + corners[3])));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ttf", "otf", "ttc", "woff", "woff2"})
    void drawsWithTheProjectsFontInEveryContainer(String extension) throws IOException {
        addFont(extension);
        Opened opened = label("'font':'res://" + extension + "','text':'AOBZ','color':'#ff8000'");

        assertThat(opened.diagnostics()).isEmpty();
        assertThat(inkOf(opened)).containsExactly(2, 0, 159, 16);
        assertThat(colorAt(opened, 10, 8)).isEqualTo(0xff8000ff);
        assertThat(Stream.of(
                                colorAt(opened, 25, 8),
                                colorAt(opened, 30, 8),
                                colorAt(opened, 22.5, 0.5),
                                colorAt(opened, 46, 12),
                                colorAt(opened, 46, 4))
                        .map(color -> color & 0xff))
                .as("the ring, its hole and its corner; the half square and above it")
                .containsExactly(255, 0, 0, 255, 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'text':'A','width':100,'height':60,'align':'center','valign':'middle' | 42 | 20 | 58 | 36
            'text':'A','width':100,'height':60,'align':'right','valign':'bottom','padding':'0,5,7,0' | 77 | 33 | 93 | 49
            'text':'A','anchorX':0.5,'anchorY':1 | -8 | -20 | 8 | -4
            'text':'A\\nAA','leading':9 | 2 | 0 | 38 | 46
            'text':'A AA','width':70,'wordWrap':true,'leading':9 | 2 | 0 | 38 | 46
            'text':'AAAA','width':40,'overflow':'shrink' | 1 | 0 | 39 | 8
            'text':'AAAA','width':30,'overflow':'hidden' | 2 | 0 | 30 | 16
            'text':'{n=AA}','templateVars':true | 2 | 0 | 38 | 16
            'text':'A','stroke':4 | 0 | -2 | 20 | 18
            'text':'A','italic':true | 2 | 0 | 22 | 16
            """)
    void laysOut(String properties, int left, int top, int right, int bottom) throws IOException {
        addFont("ttf");
        assertThat(inkOf(label("'font':'fonts/blocks.ttf'," + properties))).containsExactly(left, top, right, bottom);
    }

    @Test
    void whatDoesNotFitEndsInDots() throws IOException {
        addFont("ttf");
        Opened opened = label("'font':'blocks','text':'AAAA','width':50,'overflow':'ellipsis'");

        assertThat(colorAt(opened, 30, 8) & 0xff).isZero();
        assertThat(inkOf(opened).get(2)).isBetween(34, 37);
    }

    @Test
    void theStrokeLiesUnderTheLetters() throws IOException {
        addFont("ttf");
        Opened opened =
                label("'font':'Kiln Blocks','text':'A','color':'rgba(0, 255, 0, 1)','stroke':4,'strokeColor':'#00f'");

        assertThat(List.of(colorAt(opened, 1, 8), colorAt(opened, 3, 8))).containsExactly(0x0000ffff, 0x00ff00ff);
    }

    @Test
    void takesTheProjectsDefaultFont() throws IOException {
        addFont("woff2");
        Opened.write(project.resolve("settings/PlayerSettings.json"), "{'2D':{'defaultFont':'res://woff2'}}");

        assertThat(inkOf(label("'text':'A'"))).containsExactly(2, 0, 18, 16);
    }

    @Test
    void aFontThatTheProjectLacksHasAStandInAndAWarning() throws IOException {
        Opened opened = label("'text':'HH','font':'SimHei'");

        // Arial's H is 0.722 wide and has side bearings of 0.08.
        assertThat(inkOf(opened).get(2).doubleValue()).isCloseTo(20 * (2 * 0.722 - 0.08), within(1.0));
        assertThat(opened.diagnostics()).singleElement().asString().contains("feature-dropped", "stand-in", "SimHei");
    }

    @Test
    void charactersOfNoFontAreReportedUntilTheProjectHasThem() throws IOException {
        assertThat(label("'text':'窑'").rig().slots()).isEmpty();
        assertThat(label("'text':'窑'").diagnostics()).singleElement().asString().contains("not drawn", "characters");

        addFont("otf");
        assertThat(inkOf(label("'text':'窑'"))).containsExactly(2, 0, 18, 16);
    }

    @Test
    void richTextIsReported() throws IOException {
        Opened opened = label("'text':'<b>A</b>','html':true");

        assertThat(opened.rig().slots()).isEmpty();
        assertThat(opened.diagnostics()).singleElement().asString().contains("not drawn: rich");
    }

    @Test
    void aDamagedFontIsAWarning() throws IOException {
        addFont("woff2");
        Path font = project.resolve("assets/fonts/blocks.woff2");
        Files.write(font, Arrays.copyOf(Files.readAllBytes(font), 200));
        Opened opened = label("'font':'res://woff2','text':'A'");

        assertThat(opened.rules()).containsExactly(Rule.MALFORMED_FILE, Rule.FEATURE_DROPPED);
        assertThat(opened.rig().slots()).hasSize(1);
    }

    @Test
    void drawsABitmapFont() throws IOException {
        Pixels page = new Pixels(8, 8, AlphaMode.STRAIGHT);
        IntStream.range(0, 64).forEach(at -> page.set(at % 8, at / 8, 0x123456ff));
        Opened.write(
                project.resolve("assets/digits.fnt"),
                "<font><info size='10'/><chars>" + "<char id='49' x='1' y='1' width='4' height='6'"
                        + " xoffset='1' yoffset='2' xadvance='7'/></chars></font>");
        Files.write(project.resolve("assets/digits.png"), Png.encode(page, Effort.NORMAL));
        Opened opened = label("'font':'digits','text':'11'");

        assertThat(inkOf(opened)).containsExactly(1, 2, 12, 8);
        assertThat(colorAt(opened, 3, 4)).isEqualTo(0x123456ff);
    }

    @Test
    void aSceneOfLayaAir2DrawsItsLabelsAndTheirKeys() throws IOException {
        addFont("ttf");
        Opened opened = Opened.open(Opened.write(project.resolve("pages/a.scene"), """
                {'type':'Scene','props':{},'compId':1,'child':[{'type':'Label','compId':2,'props':
                  {'x':5,'text':'A','font':'blocks','fontSize':20,'width':100,'align':'right'}}],
                 'animations':[{'name':'count','frameRate':1,'nodes':[{'target':2,'keyframes':
                  {'text':[{'index':0,'value':'A'},{'index':1,'value':'AA'}]}}]}]}
                """));

        assertThat(opened.diagnostics()).isEmpty();
        assertThat(inkOf(opened)).containsExactly(87, 0, 103, 16);
        assertThat(opened.corners("count", 1, 0)[0]).isEqualTo(opened.corners("count", 0, 0)[0] - 20);
    }
}
