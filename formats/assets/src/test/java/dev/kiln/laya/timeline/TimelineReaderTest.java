package dev.kiln.laya.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Page;
import dev.kiln.diagnostic.Rule;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.Pixels;
import dev.kiln.laya.Opened;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Event;
import dev.kiln.rig.Property;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimelineReaderTest {
    private static final Path GAME = Fixtures.path("laya/game");
    private static final OpenOptions IN_GAME = OpenOptions.DEFAULT.withRoot(GAME);

    @TempDir
    Path folder;

    private Path oneNode(String name, String type, String props, String tracks) throws IOException {
        return Opened.write(
                folder.resolve(name),
                "{'type': 'View', 'props': {}, 'compId': 1, 'child': [{'type': '" + type + "', 'compId': 2, 'props': {"
                        + props + "}}], 'animations': [{'name': 'a', 'frameRate': 10, 'nodes': [{'target': 2,"
                        + " 'keyframes': {" + tracks + "}}]}]}");
    }

    private static String tween(String property, Object from, int frames, Object to) {
        return "'" + property + "': [{'index': 0, 'value': " + from + ", 'tween': " + (from instanceof Number)
                + "}, {'index': " + frames + ", 'value': " + to + "}]";
    }

    @Test
    void linearKeysStayKeysAndLabelsBecomeEvents() {
        Opened beetle = Opened.open(GAME.resolve("ani/beetle.ani"));
        Animation crawl = beetle.animation("crawl");
        assertThat(crawl.frameRate()).isEqualTo(24);
        assertThat(crawl.timelines())
                .filteredOn(it -> it instanceof Timeline.Values values && values.property() == Property.TRANSLATE_X)
                .singleElement()
                .satisfies(it -> assertThat(it.keys().stream().map(key -> crawl.frameAt(key.seconds())))
                        .containsExactly(0, 8, 12));
        assertThat(crawl.events()).containsExactly(new Timeline.EventKey(8 / 24f, new Event("middle")));
    }

    @Test
    void findsLooseImagesAndAnyAtlasAndIgnoresAnImageThatNeverShows() {
        Opened beetle = Opened.open(GAME.resolve("ani/beetle.ani"));
        assertThat(beetle.diagnostics()).isEmpty();
        assertThat(beetle.asset().textures().atlas().pages())
                .extracting(Page::file)
                .containsExactlyInAnyOrder("body.png", "eye.png", "parts.png", "far.png");
    }

    @Test
    void findsTheImagesOfTheIdesOwnFolders() throws IOException {
        Files.createDirectories(folder.resolve("laya/assets/img"));
        Files.copy(GAME.resolve("img/eye.png"), folder.resolve("laya/assets/img/eye.png"));
        Path file = oneNode("laya/pages/deep/x.ani", "Sprite", "'skin': 'img/eye.png'", "");
        assertThat(Opened.open(file).shown("a", 0)).containsExactly("img/eye.png");
    }

    @Test
    void findsARootByAnAtlasInAnUnusualPlaceAndObeysItsScale() throws IOException {
        String atlas =
                Files.readString(GAME.resolve("packed/far.atlas")).replace("\"prefix\"", "'scale': '0.5', 'prefix'");
        Opened.write(folder.resolve("site/sheets/far.json"), atlas);
        Files.copy(GAME.resolve("packed/far.png"), folder.resolve("site/sheets/far.png"));
        Opened opened = Opened.open(oneNode("site/ani/x.ani", "Sprite", "'skin': 'sky/star.png'", ""));
        assertThat(opened.corners("a", 0, 0)).containsExactly(0, -16, 0, 0, 16, 0, 16, -16);
    }

    @Test
    void aMissingImageIsAWarningThatSuggestsANearName() throws IOException {
        Opened opened = Opened.open(oneNode("x.ani", "Sprite", "'skin': 'img/Eye.png'", ""), IN_GAME);
        assertThat(opened.shown("a", 0)).isEmpty();
        assertThat(opened.diagnostics().toString()).contains("warning image-missing", "Did you mean \"img/eye.png\"?");
    }

    @Test
    void reportsEveryFaultyTrackAtItsPlace() throws IOException {
        String tracks = "'x': [{'index': -1}], 'y': [{'index': 'one'}], 'alpha': [{'index': 2000000000}]";
        Opened opened = Opened.open(oneNode("x.ani", "Sprite", "", tracks));
        assertThat(opened.result()).isEmpty();
        assertThat(opened.rules()).containsExactly(Rule.KEY_TIME_INVALID, Rule.MALFORMED_FILE, Rule.LIMIT_EXCEEDED);
        assertThat(opened.diagnostics().get(1).where().pointer())
                .isEqualTo("/animations/0/nodes/0/keyframes/y/0/index");
    }

    @Test
    void anEffectPlaysOnTheGivenImage() {
        Opened pulse =
                Opened.open(GAME.resolve("fx/pulse.efc"), OpenOptions.DEFAULT.withTarget(GAME.resolve("img/eye.png")));
        assertThat(pulse.corners("pulse", 4 / 24.0, 0)).containsExactly(0, -36, 0, -20, 20, -20, 20, -36);
        assertThat(pulse.picture("pulse", 0, 0).get(9, 15)).isEqualTo(0x3d7fd9ff);
    }

    @Test
    void aNineSliceKeepsItsBorders() {
        Opened panel = Opened.open(GAME.resolve("scene/panel.scene"));
        Pixels wide = panel.picture("open", 0.2, 0);
        assertThat(List.of(wide.width(), wide.height())).containsExactly(60, 30);
        assertThat(List.of(wide.get(0, 0), wide.get(1, 0), wide.get(2, 15), wide.get(3, 15), wide.get(59, 29)))
                .containsExactly(0xff0000ff, 0x204080ff, 0x204080ff, 0xe0c040ff, 0x00ff00ff);
        assertThat(panel.diagnostics().toString()).contains("warning feature-dropped: text is drawn in a stand-in");
    }

    @Test
    void aRootOfTheGamesOwnClassIsNoLoss(@TempDir Path pages) throws IOException {
        String scene = Files.readString(GAME.resolve("scene/panel.scene"))
                .replaceFirst("\"(Scene|View|Dialog)\"", "\"BaseView\"");
        assertThat(scene).contains("BaseView");
        Opened opened = Opened.open(Files.writeString(pages.resolve("own.scene"), scene));
        assertThat(opened.diagnostics().toString()).contains("stand-in").doesNotContain("BaseView");
    }

    @Test
    void aRepeatingNineSliceTilesItsMiddle() throws IOException {
        String props = "'skin': 'img/button.png', 'sizeGrid': '0,0,0,0,1', 'height': 40";
        Pixels tall =
                Opened.open(oneNode("x.scene", "Image", props, ""), IN_GAME).picture("a", 0, 0);
        assertThat(List.of(tall.get(0, 17), tall.get(0, 18), tall.get(0, 39)))
                .containsExactly(0x3030c0ff, 0xc03030ff, 0xc03030ff);
    }

    @Test
    void aGrowingNineSliceIsPaintedAtFewSizesAndPosedAtAll() throws IOException {
        String props = "'skin': 'img/frame.png', 'sizeGrid': '3,3,3,3'";
        Opened opened = Opened.open(oneNode("x.scene", "Image", props, tween("width", 20, 300, 320)), IN_GAME);
        assertThat(opened.asset().textures().images()).hasSizeLessThan(50);
        assertThat(Math.round(opened.corners("a", 25.1, 0)[4])).isEqualTo(271);
    }

    @Test
    void buttonsAndClipsShowOnePartOfTheirSkin() throws IOException {
        String skin = "'skin': 'img/button.png'";
        Opened button = Opened.open(oneNode("b.scene", "Button", skin, ""), IN_GAME);
        assertThat(button.corners("a", 0, 0)).containsExactly(0, -6, 0, 0, 12, 0, 12, -6);
        assertThat(button.picture("a", 0, 0).get(0, 5)).isEqualTo(0xc03030ff);
        Opened clip = Opened.open(oneNode("c.scene", "Clip", skin + ", 'clipY': 3", tween("index", 0, 2, 2)), IN_GAME);
        assertThat(clip.picture("a", 0.1, 0).get(0, 0)).isEqualTo(0x30c030ff);
    }

    @Test
    void layoutStretchesAnImageAcrossItsParent() throws IOException {
        Path file = Opened.write(
                folder.resolve("x.ui"),
                "{'type': 'View', 'props': {'width': 100, 'height': 50}, 'child': [{'type': 'Image', 'props':"
                        + " {'skin': 'img/eye.png', 'left': 5, 'right': 15, 'bottom': 4}}]}");
        assertThat(Opened.open(file, IN_GAME).corners(null, 0, 0)).containsExactly(5, -46, 5, -30, 85, -30, 85, -46);
    }

    @Test
    void aBlendModeThatChangesMovesThePictureToAnotherSlot() throws IOException {
        String track = tween("blendMode", "null", 1, "'multiply'");
        Opened scene = Opened.open(oneNode("x.scene", "Image", "'skin': 'img/eye.png'", track), IN_GAME);
        assertThat(scene.rig().slots()).extracting(Slot::blend).containsExactly(Blend.NORMAL, Blend.MULTIPLY);
        assertThat(scene.at("a", 0.1).attachment(0)).isNull();
        assertThat(scene.at("a", 0.1).attachment(1)).isNotNull();
        Opened ani = Opened.open(oneNode("x.ani", "Image", "'skin': 'img/eye.png'", track), IN_GAME);
        assertThat(ani.diagnostics().toString()).contains("ignores the tracks blendMode");
    }

    @Test
    void shuffledFramesAreReportedOnlyInAnAtlasThatIsMeantForLaya() throws IOException {
        Path shuffled = Fixtures.path("broken/laya/frame-order-unnatural/count.atlas");
        assertThat(Opened.open(shuffled).rules()).containsExactly(Rule.FRAME_ORDER_UNNATURAL);
        Files.copy(shuffled.resolveSibling("count.png"), folder.resolve("count.png"));
        Path plain = Opened.write(
                folder.resolve("count.json"), Files.readString(shuffled).replace("prefix", "app"));
        assertThat(Opened.open(plain).rules()).isEmpty();
    }

    @Test
    void aFolderPlaysInNaturalOrderAndAListInItsOwn() throws IOException {
        Files.copy(GAME.resolve("img/eye.png"), folder.resolve("walk10.png"));
        Files.copy(GAME.resolve("img/body.png"), folder.resolve("walk2.png"));
        Opened frames = Opened.open(folder);
        assertThat(frames.animation("default").duration()).isEqualTo(0.1f);
        assertThat(frames.shown("default", 0.049)).containsExactly("walk2.png");
        assertThat(frames.corners("default", 0.05, 0)).containsExactly(0, -16, 0, 0, 10, 0, 10, -16);

        Path list = Files.writeString(folder.resolve("walk.txt"), "walk10.png\r\nwalk2.png\n\nwalk10.png\n");
        Opened listed = Opened.open(list, OpenOptions.DEFAULT.withInterval(200.0));
        assertThat(listed.animation("default").duration()).isEqualTo(0.6f);
        assertThat(listed.shown("default", 0.4)).containsExactly("walk10.png");
        Files.writeString(list, "walk2.png\nlost.png\n");
        assertThat(Opened.open(list).diagnostics().toString()).contains("walk.txt:2: error page-missing");
    }
}
