package dev.kiln.packer.descriptor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.image.AlphaMode;
import dev.kiln.io.FileNames;
import dev.kiln.json.Json;
import dev.kiln.output.OutputOwner;
import dev.kiln.output.Outputs;
import dev.kiln.text.TextEncoding;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A 12 x 12 sprite trimmed to 6 x 4 at (1, 3) and stored at (10, 10), with the values that each engine expects. */
class DescriptorTest {
    private static final Region.Trim TRIM = new Region.Trim(1, 3, 12, 12);

    @TempDir
    Path folder;

    private final Diagnostics diagnostics = new Diagnostics();

    private static Region region(String name, int page, int degrees) {
        return new Region(name, page, 10, 10, 6, 4, degrees, TRIM, -1, null, new Region.Pivot(0.5f, 1));
    }

    private void write(List<AtlasFormat> formats, List<Region> regions, FrameList... animations) {
        List<Page> pages = Stream.of("x.png", "x_2.png")
                .map(file -> new Page(file, 32, 32, AlphaMode.STRAIGHT))
                .toList();
        Atlas atlas = new Atlas(pages, regions, List.of(animations));
        try (Outputs outputs = new Outputs(new Inputs(), file -> {})) {
            outputs.belongTo(new OutputOwner("pack x", List.of()));
            Descriptor.Origins origins =
                    new Descriptor.Origins("", name -> name + ".png", name -> Location.of(Path.of("s")));
            Descriptor.all(formats, folder.resolve("x"), atlas, origins)
                    .forEach(descriptor -> descriptor.write(outputs, diagnostics));
            outputs.commit();
        }
    }

    private String written(AtlasFormat format, String name, String file) {
        write(List.of(format), List.of(region(name, 0, format.turnDegrees())), new FrameList("run", List.of(name), 24));
        return TextEncoding.decode(new Inputs().read(folder.resolve(file)));
    }

    @Test
    void cocosOffsetsRunFromCentreToCentre() {
        assertThat(written(AtlasFormat.COCOS, "a&<b>", "x.plist").replaceAll("\\s", ""))
                .contains(
                        "<key>a&amp;&lt;b&gt;.png</key>",
                        "<key>aliases</key><array/><key>anchor</key><string>{0.5,0}</string>",
                        "<key>spriteOffset</key><string>{-2,1}</string>",
                        "<key>textureRect</key><string>{{10,10},{6,4}}</string><key>textureRotated</key><true/>");
    }

    @Test
    void starlingSizesAreAsStored() {
        assertThat(written(AtlasFormat.STARLING, "a&b", "x.xml"))
                .contains("<SubTexture name=\"a&amp;b\" x=\"10\" y=\"10\" width=\"4\" height=\"6\" rotated=\"true\""
                        + " frameX=\"-1\" frameY=\"-3\" frameWidth=\"12\" frameHeight=\"12\""
                        + " pivotX=\"6\" pivotY=\"12\"/>");
    }

    @Test
    void godotMarginsHoldAllThatWasTrimmed() {
        assertThat(written(AtlasFormat.GODOT, "sub/a", "x.sprites/sub/a.tres"))
                .contains("path=\"../../x.png\"", "region = Rect2(10, 10, 6, 4)", "margin = Rect2(1, 3, 6, 8)");
        assertThat(written(AtlasFormat.GODOT, "b", "x.tres")).contains("\"name\": &\"run\"", "\"speed\": 24.0");
        assertThat(folder.resolve("x.sprites/sub/a.tres")).doesNotExist();
    }

    @Test
    void cssPadsWhatWasTrimmed() {
        assertThat(written(AtlasFormat.CSS, "sub/fx{big} 1", "x.css"))
                .contains(".sprite-sub\\/fx\\{big\\}-1{", "position:-10px -10px;", "padding:3px 5px 5px 1px}");
    }

    @Test
    void pixiPagesLinkToEachOtherAndListOnlyTheirOwnAnimations() {
        write(
                List.of(AtlasFormat.PIXI),
                List.of(region("a\"1", 0, 270), region("a2", 1, 0)),
                new FrameList("whole", List.of("a2"), 0),
                new FrameList("split", List.of("a\"1", "a2"), 0));
        Json first = Json.of(new Inputs().read(folder.resolve("x.json")));
        Json second = Json.of(new Inputs().read(folder.resolve("x_2.json")));
        assertThat(first.get("frames").get("a\"1.png").get("frame").get("w").asInt())
                .isEqualTo(6);
        assertThat(second.get("meta").get("related_multi_packs").elements())
                .extracting(Json::asString)
                .containsExactly("x.json");
        assertThat(first.get("animations").members()).isEmpty();
        assertThat(second.get("animations").members()).extracting(Json::key).containsExactly("whole");
        assertThat(diagnostics.toString()).contains("feature-dropped", "\"split\"");
    }

    @Test
    void formatsWithOneExtensionGetDifferentNames() {
        write(List.of(AtlasFormat.SPINE, AtlasFormat.LAYA), List.of(region("a", 0, 0)));
        assertThat(new Inputs().list(folder)).extracting(FileNames::name).containsExactly("x-laya.atlas", "x.atlas");
    }

    @ParameterizedTest
    @CsvSource({"SPINE, a:b", "SPINE3, 'a '", "COCOS, 'a\tb'", "STARLING, 'a\tb'", "GODOT, aux", "GODOT, a?"})
    void aNameThatTheFormatCannotHoldIsRefused(AtlasFormat format, String name) {
        write(List.of(format), List.of(region(name, 0, 0)));
        assertThat(diagnostics.list())
                .filteredOn(Diagnostic::isError)
                .extracting(Diagnostic::rule)
                .contains(Rule.NAME_INVALID);
    }
}
