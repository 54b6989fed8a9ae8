package dev.kiln.atlas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.image.AlphaMode;
import dev.kiln.io.Source;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One sprite throughout: 6 x 4 pixels from (1, 3) of 12 x 12, stored at (10, 10). */
class AtlasSyntaxTest {
    private static final Region.Trim TRIM = new Region.Trim(1, 3, 12, 12);
    private static final Region UPRIGHT = new Region("a", 0, 10, 10, 6, 4, 0, TRIM);
    private static final Region TURNED = new Region("a", 0, 10, 10, 6, 4, 270, TRIM);
    private static final String STARLING = """
            <?xml version="1.0" encoding="UTF-16"?>
            <!-- Exported -->
            <TextureAtlas imagePath="p.png">
              <SubTexture name="a" x="10" y="10" width="4" height="6" rotated="true"
                          frameX="-1" frameY="-3" frameWidth="12" frameHeight="12"/>
            </TextureAtlas>""";

    private final Diagnostics diagnostics = new Diagnostics();

    private Atlas read(String text) {
        return read(Source.ofText(Path.of("sheet.txt"), text));
    }

    private Atlas read(Source source) {
        return Atlases.read(source, diagnostics, new Places(source.file()));
    }

    /** Each "key=value" becomes an entry, with a string unless the value is markup. */
    private static String dict(String... entries) {
        StringBuilder xml = new StringBuilder("<dict>\n");
        for (String entry : entries) {
            String[] parts = entry.split("=", 2);
            xml.append("<key>").append(parts[0]).append("</key>");
            xml.append(parts[1].startsWith("<") ? parts[1] : "<string>" + parts[1] + "</string>");
            xml.append('\n');
        }
        return xml + "</dict>";
    }

    private static String plist(String frame, String... metadata) {
        return "<!DOCTYPE plist SYSTEM \"no-such.dtd\"><plist>"
                + dict("frames=" + dict("a=" + frame), "metadata=" + dict(metadata)) + "</plist>";
    }

    @Test
    void cocosFormats0To2() {
        Atlas first = read(plist(dict(
                "x=<integer>10</integer>",
                "y=10",
                "width=6",
                "height=4",
                "offsetX=<real>-2</real>",
                "offsetY=1",
                "originalWidth=-12",
                "originalHeight=12")));
        assertThat(first.regions()).containsExactly(UPRIGHT);
        assertThat(first.pages().get(0).file()).isEqualTo("sheet.png");
        String frame = dict("frame={{10, 10}, {6, 4}}", "offset={-2,1}", "sourceSize={12,12}");
        assertThat(read(plist(frame, "format=1")).regions()).containsExactly(UPRIGHT);
        assertThat(read(plist(frame.replace("</dict>", "<key>rotated</key><true/></dict>"), "format=2"))
                        .regions())
                .containsExactly(TURNED);
    }

    @Test
    void cocosFormat3HasAliasesAnchorsAndAnAlphaMode() {
        String frame = dict(
                "aliases=<array><string>b</string></array>",
                "anchor={0.5,0.25}",
                "spriteOffset={-2,1}",
                "spriteSize={6,4}",
                "spriteSourceSize={12,12}",
                "textureRect={{10,10},{6,4}}",
                "textureRotated=<true/>");
        Atlas atlas = read(plist(frame, "format=3", "premultiplyAlpha=<true/>", "textureFileName=p.png"));
        Region region = new Region("a", 0, 10, 10, 6, 4, 270, TRIM, -1, null, new Region.Pivot(0.5f, 0.75f));
        assertThat(atlas.regions()).containsExactly(region, region.withName("b"));
        assertThat(atlas.pages()).containsExactly(new Page("p.png", 0, 0, AlphaMode.PREMULTIPLIED));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void starlingIsReadHoweverItWasSaved(String encoding) {
        String text = "\ufeff\r\n" + STARLING.replace("\n", "\r\n");
        assertThat(read(new Source(Path.of("a.xml"), text.getBytes(Charset.forName(encoding))))
                        .regions())
                .containsExactly(TURNED);
    }

    @Test
    void aStarlingPivotSpreadsOverItsAnimationAndAFrameGrowsToHoldItsPixels() {
        Atlas atlas = read("""
                <TextureAtlas>
                  <SubTexture name="run0000" x="0" y="0" width="8" height="8" pivotX="4" pivotY="8"/>
                  <SubTexture name="run0001" x="0" y="0" width="16" height="16"/>
                  <SubTexture name="sit" width="8" height="8" frameX="1" frameY="-2" frameWidth="9" frameHeight="9"/>
                </TextureAtlas>""");
        assertThat(atlas.regions())
                .extracting(Region::pivot)
                .containsExactly(new Region.Pivot(0.5f, 1), new Region.Pivot(0.25f, 0.5f), null);
        assertThat(atlas.regions().get(2).trim()).isEqualTo(new Region.Trim(0, 2, 10, 10));
    }

    @Test
    void dragonBonesHasStarlingsFields() {
        Atlas atlas = read("""
                {"imagePath": "p.png", "scale": 0.5, "SubTexture": [{"name": "a", "x": 10, "y": 10, "width": 4,
                 "height": 6, "rotated": true, "frameX": -1, "frameY": -3, "frameWidth": 12, "frameHeight": 12}]}""");
        assertThat(atlas.regions()).containsExactly(TURNED);
        assertThat(atlas.pages().get(0).scale()).isEqualTo(0.5f);
    }

    @Test
    void egretHasOffsetsAndNinePatches() {
        Atlas atlas = read("""
                {"file": "p.png", "frames": {
                  "a": {"x": 10, "y": 10, "w": 6, "h": 4, "offX": 1, "offY": 3, "sourceW": 12, "sourceH": 12},
                  "b": {"x": 0, "y": 0, "w": 9, "h": 9, "scale9grid": "1,2,3,4"}}}""");
        assertThat(atlas.regions().get(0)).isEqualTo(UPRIGHT);
        assertThat(atlas.regions().get(1).isTrimmed()).isFalse();
        assertThat(atlas.regions().get(1).ninePatch())
                .isEqualTo(new Region.NinePatch(new Region.Insets(1, 5, 2, 3), null));
    }

    @Test
    void faultsHaveTheirLines() {
        read(plist(dict("offset={0,0}", "frame={{1,2},{3}}")));
        read(STARLING.replace("x=\"10\"", "x=\"ten\""));
        assertThat(diagnostics.list()).extracting(it -> it.where().line()).containsExactly(5, 5);
        assertThatThrownBy(() -> read(STARLING.replace("</TextureAtlas>", "</Texture>")))
                .isInstanceOf(AssetException.class)
                .hasMessageContaining("sheet.txt:6");
    }

    @Test
    void entitiesAreRefusedAndNoOtherFileIsRead(@TempDir Path folder) throws IOException {
        Path other = Files.writeString(folder.resolve("other.dtd"), "<!ATTLIST TextureAtlas imagePath CDATA 'x.png'>");
        String atlas = "<TextureAtlas><SubTexture name='a' width='1' height='1'/></TextureAtlas>";
        assertThat(read("<!DOCTYPE TextureAtlas SYSTEM '" + other.toUri() + "'>" + atlas)
                        .pages())
                .extracting(Page::file)
                .containsExactly("sheet.png");
        for (String entity : new String[] {"e 'text'", "e SYSTEM '" + other.toUri() + "'"}) {
            assertThatThrownBy(() -> read("<!DOCTYPE TextureAtlas [<!ENTITY " + entity + ">]>" + atlas))
                    .isInstanceOf(AssetException.class)
                    .hasMessageContaining("declares the entity");
        }
    }

    @Test
    void otherPropertyListsAreNoAtlases() {
        String animation = "<plist>" + dict("walk=" + dict("frames=<array/>")) + "</plist>";
        assertThat(AtlasSyntax.ofText(Source.ofText(Path.of("a.plist"), animation)))
                .isEmpty();
    }
}
