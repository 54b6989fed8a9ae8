package dev.kiln.spx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Rule;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.laya.Opened;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Event;
import dev.kiln.rig.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpxReaderTest {
    private static final Path ASSETS = Fixtures.path("spx/assets");
    private static final Path BUG = ASSETS.resolve("sprites/Bug/index.json");
    private static final Path MOTH = ASSETS.resolve("sprites/Moth");

    @TempDir
    Path folder;

    private Opened sprite(String members) throws IOException {
        Files.copy(ASSETS.resolve("strip.png"), folder.resolve("strip.png"), StandardCopyOption.REPLACE_EXISTING);
        return Opened.open(
                Opened.write(folder.resolve("Thing/index.json"), "{'size': 1, 'heading': 90, " + members + "}"));
    }

    private static List<String> frames(Opened opened, String name) {
        Animation animation = opened.animation(name);
        return IntStream.range(0, animation.frameAt(animation.duration()))
                .mapToObj(frame -> opened.shown(name, frame / (double) animation.frameRate())
                        .get(0))
                .toList();
    }

    @Test
    void aCostumeIsPlacedByItsCentreSizeHeadingAndFaceRight() {
        // Heading up and art that faces up cancel out. The centre of an 11 x 9 cell is (5, 4).
        assertThat(Opened.open(BUG).corners(null, 0, 0))
                .containsExactly(new float[] {0, -30, 0, -12, 22, -12, 22, -30}, within(1e-4f));
        // Two pixels to a unit, and a pivot that moves the centre right and up.
        assertThat(Opened.open(MOTH).corners(null, 0, 0)).containsExactly(-6, 13, -6, 19, 4, 19, 4, 13);
    }

    @Test
    void anEarlyFrameAnimationLastsAFrameLongerThanItSaysAndItsSoundIsAnEvent() {
        Opened bug = Opened.open(BUG);
        assertThat(frames(bug, "wake")).containsExactly("rest0", "walk2", "walk1", "walk0");
        assertThat(bug.animation("wake").duration()).isEqualTo(4 / 6f);
        assertThat(bug.animation("wake").events()).containsExactly(new Timeline.EventKey(0, new Event("buzz")));
    }

    @Test
    void anEarlyMoveOrTurnGoesFrameByFrame() {
        Opened bug = Opened.open(BUG, OpenOptions.DEFAULT.withDistance(-8.0).withAngle(180.0));
        assertThat(frames(bug, "step")).containsExactly("walk0", "walk1", "walk2", "walk0", "walk1");
        assertThat(bug.at("step", 0.11).y(0)).isCloseTo(-24, within(1e-4));
        assertThat(bug.animation("turn").duration()).isEqualTo(11 / 25f);
        assertThat(bug.at("turn", 0.21).a(0)).isCloseTo(2, within(1e-4));
    }

    @Test
    void aLaterAnimationThatIsBoundToStepMovesOnlyIfADistanceIsGiven() {
        Opened still = Opened.open(MOTH);
        assertThat(still.rig().animations()).extracting(Animation::name).containsExactly("flap", "spin");
        assertThat(frames(still, "flap")).containsExactly("up", "down");
        Opened moving = Opened.open(MOTH, OpenOptions.DEFAULT.withDistance(100.0));
        assertThat(moving.animation("flap").duration()).isEqualTo(1);
        assertThat(moving.at("flap", 0.6).x(0)).isCloseTo(60, within(1e-4));
        assertThat(moving.shown("flap", 0.6)).containsExactly("up");
    }

    @Test
    void aLeftRightSpriteMirrorsInsteadOfTurning() {
        Opened moth = Opened.open(MOTH, OpenOptions.DEFAULT.withAngle(-180.0));
        assertThat(moth.at("spin", 0.45).a(0)).isEqualTo(1);
        assertThat(moth.at("spin", 0.55).a(0)).isEqualTo(-1);
    }

    @Test
    void aProjectIsItsStageWithEverySpritesAnimations() {
        Opened project = Opened.open(ASSETS.getParent());
        assertThat(project.diagnostics()).isEmpty();
        assertThat(project.shown(null, 0)).containsExactly("meadow", "up", "walk0", "walk2");
        assertThat(project.corners(null, 0, 0)).containsExactly(-48, -36, -48, 36, 48, 36, 48, -36);
        assertThat(project.shown("Bug/wake", 0)).containsExactly("meadow", "up", "rest0", "walk2");
    }

    @Test
    void partsAreAppendedAndKeysMatchInAnyCase() throws IOException {
        Opened opened = sprite("'CostumeIndex': 2, 'costumeMPSet': {'PATH': '../strip.png', 'parts': ["
                + "{'rect': {'x': 0, 'y': 0, 'w': 23, 'h': 9}, 'nx': 2},"
                + "{'rect': {'x': 33, 'y': 0, 'w': 11, 'h': 9}, 'nx': 1}]}");
        assertThat(opened.asset().textures().atlas().regions())
                .extracting(Region::x)
                .containsExactly(0, 11, 33);
        assertThat(opened.shown(null, 0)).containsExactly("2");
        assertThat(opened.corners(null, 0, 0)[0]).isEqualTo(-5.5f);
    }

    @Test
    void everyFaultyCostumeIsReported() throws IOException {
        Opened opened = sprite("'costumes': [{'name': 'a', 'path': 'a.SVG'}, {'name': 'b', 'path': 'b.png'}]");
        assertThat(opened.rules()).containsExactly(Rule.FEATURE_UNSUPPORTED, Rule.PAGE_MISSING);
        assertThat(opened.diagnostics().get(0).message()).contains("SVG costume, which is unsupported");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'nx': 0}",
                "'nx': 2000000000}",
                "'nx': 2, 'rect': {'x': 40, 'w': 10, 'h': 9}}",
                "'nx': 4, 'items': [{'namePrefix': 'a', 'n': 3}]}",
                "'nx': 4}, 'fAnimations': {'a': {'frameFrom': 0, 'frameTo': 4}}",
                "'nx': 4}, 'fAnimations': {'a': {'from': 'zero', 'to': 1, 'duration': 1}}",
                "'nx': 4}, 'mAnimations': {'a': {'duration': 1, 'onPlay': {'costumes': {'from': 0, 'to': 0}}}}"
            })
    void refusesCostumesThatAreNotThere(String rest) throws IOException {
        Opened opened = sprite("'costumeSet': {'path': '../strip.png', " + rest);
        assertThat(opened.result()).isEmpty();
        assertThat(opened.rules()).containsExactly(Rule.COSTUME_INVALID);
    }

    @Test
    void anAnimationOfNoFramesIsReportedAndOneOfTooManyRefused() throws IOException {
        String strip = "'costumeSet': {'path': '../strip.png', 'nx': 4}, ";
        Opened empty = sprite(strip + "'fAnimations': {'a': {'from': 1, 'to': 1}}");
        assertThat(empty.animation("a").duration()).isZero();
        assertThat(empty.rules()).containsExactly(Rule.FEATURE_DROPPED);
        assertThat(sprite(strip + "'mAnimations': {'a': {'duration': 1, 'fps': 1e9}}")
                        .rules())
                .containsExactly(Rule.LIMIT_EXCEEDED);
    }
}
