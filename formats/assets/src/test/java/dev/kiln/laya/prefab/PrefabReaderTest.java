package dev.kiln.laya.prefab;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.laya.ClipBytes;
import dev.kiln.laya.Opened;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timed;
import dev.kiln.rig.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules that the engine's recorded poses of the sampler do not reach. Its red image is 40 by 24. */
class PrefabReaderTest {
    private static final String RED = "{'_$type':'Image','name':'a','skin':'res://red'%s}";

    @TempDir
    Path project;

    private Path assets;

    @BeforeEach
    void addImages() throws IOException {
        assets = Files.createDirectories(project.resolve("assets"));
        for (String name : List.of("red", "blue")) {
            Files.copy(Fixtures.path("laya3/sampler/assets/img/" + name + ".png"), assets.resolve(name + ".png"));
            Opened.write(assets.resolve(name + ".png.meta"), "{'uuid':'" + name + "'}");
        }
    }

    private Path prefab(String name, String rest) throws IOException {
        Opened.write(assets.resolve(name + ".lh.meta"), "{'uuid':'" + name + "'}");
        return Opened.write(assets.resolve(name + ".lh"), "{'_$ver':1,'_$id':'top','name':'top'," + rest + "}");
    }

    private Opened animated(String children, ClipBytes clip, String layer, String state) throws IOException {
        Files.write(assets.resolve("go.mc"), clip.toBytes());
        Opened.write(assets.resolve("go.mc.meta"), "{'uuid':'go'}");
        return Opened.open(prefab(
                "main",
                "'_$type':'Box','width':200,'height':100,'_$child':[" + children
                        + "],'_$comp':[{'_$type':'Animator2D','controllerLayers':[{" + layer
                        + "'states':[{" + state + "'name':'go','clip':{'_$uuid':'go'}}]}]}]"));
    }

    private Opened animated(ClipBytes clip, String state) throws IOException {
        return animated(RED.formatted(""), clip, "", state);
    }

    private static ClipBytes slide(boolean loops) {
        return new ClipBytes(1, loops).track("a", "x", "Linear", 0, 0, 1, 100);
    }

    private static float left(Opened opened, double seconds) {
        return opened.corners("go", seconds, 0)[0];
    }

    @Test
    void straightAndHeldKeysStayAsTheyAre() throws IOException {
        Opened opened = animated(
                new ClipBytes(1, false)
                        .track("a", "x", "Linear", 0, 0, 0.25, 50, 1, 10)
                        .track("a", "alpha", "Linear", 0, 1, 0.625, 0.5)
                        .track("a", "skin", "", 0, "res://red", 0.5, "blue.png"),
                "");

        assertThat(opened.animation("go").isFrameBased()).isFalse();
        assertThat(opened.animation("go").timelines())
                .extracting(
                        timeline -> timeline.keys().stream().map(Timed::seconds).toList())
                .containsExactly(List.of(0f, 0.25f, 1f), List.of(0f, 0.5f), List.of(0f, 0.625f));
    }

    @Test
    void aPlainKeyIsOneBezierKeyWhereThatIsCloseEnough() throws IOException {
        Opened opened = animated(new ClipBytes(1, false).track("a", "x", "", 0, 0, 1, 2), "");

        List<Key> keys = ((Timeline.Values) opened.animation("go").timelines().get(0)).keys();
        assertThat(keys).hasSize(2);
        assertThat(keys.get(0).toNext()).isEqualTo(new Curve.Bezier(Floats.of(1 / 3f, 0, 2 / 3f, 2)));
    }

    @Test
    void aTurnIsFollowedMoreCloselyForWhatLiesFarFromIt() throws IOException {
        String arm =
                "{'_$type':'Sprite','name':'arm','scaleX':3,'scaleY':3,'_$child':[" + RED.formatted(",'x':500") + "]}";
        Opened opened = animated(arm, new ClipBytes(1, false).track("arm", "rotation", "", 0, 0, 1, 360), "", "");

        for (double t = 0; t < 1; t += 0.0137) {
            double angle = 2 * Math.PI * t * t * (3 - 2 * t);
            float[] corners = opened.corners("go", t, 0);
            assertThat(Math.hypot(corners[2] - 1500 * Math.cos(angle), corners[3] + 1500 * Math.sin(angle)))
                    .isLessThan(0.02);
        }
    }

    @Test
    void aKeyOnTheVeryEndShowsOnlyIfTheStateFinishes() throws IOException {
        ClipBytes clip = new ClipBytes(1, true).track("a", "skin", "", 0, "res://red", 1, "res://blue");

        assertThat(animated(clip, "").shown("go", 1)).containsExactly("red.png");
        assertThat(animated(clip, "'loop':1,").shown("go", 1)).containsExactly("blue.png");
    }

    @Test
    void aPartialRangeJumpsAsItFinishes() throws IOException {
        Opened opened = animated(slide(false), "'clipStart':0.25,'clipEnd':0.75,'speed':2,");

        assertThat(opened.animation("go").duration()).isEqualTo(0.25f);
        assertThat(List.of(left(opened, 0), left(opened, 0.2), left(opened, 0.25)))
                .containsExactly(25f, 65f, 62.5f);
    }

    @Test
    void aYoyoIsTheWayThereAndSaysSo() throws IOException {
        Opened opened = animated(slide(true), "'yoyo':true,");

        assertThat(opened.animation("go").duration()).isEqualTo(1);
        assertThat(opened.diagnostics()).singleElement().asString().contains("info", "ping-pong");
    }

    @Test
    void layersWeighAndAdd() throws IOException {
        String node = RED.formatted(",'x':7");

        assertThat(left(animated(node, slide(false), "'defaultWeight':0.5,", ""), 0.5))
                .isEqualTo(25);
        assertThat(left(animated(node, slide(false), "'blendingMode':1,", ""), 0.5))
                .isEqualTo(57);
    }

    @Test
    void eventsKeepTheirParametersAndFollowTheSpeed() throws IOException {
        Opened opened = animated(slide(true).event(0.25, "hit", 7, "left").event(0.5, "", 0, ""), "'speed':-0.5,");

        assertThat(opened.animation("go").events())
                .containsExactly(new Timeline.EventKey(1.5f, new Event("hit", 7, 0, "left", null, 1, 0)));
    }

    @Test
    void layoutFollowsAParentThatIsResizedInWholeUnits() throws IOException {
        ClipBytes clip = new ClipBytes(1, false).track("", "width", "Linear", 0, 200, 1, 300);
        Opened opened = animated(RED.formatted(",'right':10"), clip, "", "");

        assertThat(List.of(left(opened, 0), left(opened, 0.504), left(opened, 0.506)))
                .containsExactly(150f, 200f, 201f);
    }

    @Test
    void aStateOfTwoInstancesGetsTheSecondOnesPath() throws IOException {
        animated(slide(true), "");
        Opened opened = Opened.open(prefab(
                "outer",
                "'_$type':'Sprite','_$child':[{'_$prefab':'main','name':'one'},{'_$prefab':'main','name':'two'}]"));

        assertThat(opened.rig().animations()).extracting(Animation::name).containsExactly("go", "two/go");
        assertThat(opened.corners("two/go", 0.5, 0)[0]).isZero();
        assertThat(opened.corners("two/go", 0.5, 1)[0]).isEqualTo(50);
    }

    @Test
    void anOverrideLeadsThroughNestedPrefabs() throws IOException {
        prefab("inner", "'_$type':'Sprite','_$child':[" + RED.formatted(",'_$id':'leaf'") + "]");
        prefab("middle", "'_$type':'Sprite','_$child':[{'_$id':'in','_$prefab':'inner'}]");
        Path outer =
                prefab("outer", "'_$prefab':'middle','_$child':[{'_$override':['in','leaf'],'skin':'res://blue'}]");

        assertThat(Opened.open(outer).shown(null, 0)).containsExactly("blue.png");
    }

    @Test
    void masksTemplatesAnd3dNodesAreReportedAndNotDrawn() throws IOException {
        Opened opened = Opened.open(prefab(
                "main",
                "'_$type':'Sprite','mask':{'_$ref':'m'},'_$child':["
                        + RED.formatted(",'_$id':'m'") + ",{'_$type':'List','name':'rows','_$child':["
                        + RED.formatted("")
                        + "]},{'_$type':'Sprite3D'},{'_$type':'Image','skin':'blue.png'}]"));

        assertThat(opened.shown(null, 0)).containsExactly("blue.png");
        assertThat(opened.diagnostics())
                .singleElement()
                .asString()
                .contains("mask (node top)", "List (node rows)", "3D");
    }

    @Test
    void widgetsTakeTheirPageTitleAndRelations() throws IOException {
        Path sampler = Fixtures.path("laya3/sampler/assets");
        Path outer = prefab("outer", "'_$prefab':'5b0c7a52-1d0e-4c55-9a57-0e6f3d1b7c21','width':150");
        Opened opened = Opened.open(outer, OpenOptions.DEFAULT.withRoot(sampler));

        assertThat(opened.rig().slots())
                .extracting(Slot::name)
                .containsExactly("up", "icon#content", "title#text", "go", "go#text", "digit");
        assertThat(opened.corners(null, 0, 0)).containsExactly(0, -40, 0, 0, 150, 0, 150, -40);
        assertThat(opened.corners(null, 0, 1)).containsExactly(130, -56, 130, -44, 150, -44, 150, -56);
        assertThat(opened.picture(null, 0, 2).width()).as("OK, and not Title").isLessThan(95);
        assertThat(opened.corners(null, 0, 3)).containsExactly(0, -90, 0, -70, 60, -70, 60, -90);
        assertThat(opened.picture(null, 0, 3).height()).isEqualTo(26);
        assertThat(opened.picture(null, 0, 5).width()).isEqualTo(10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"fileconfig.json", "fileconfig-9f8e7.json"})
    void aPublishedBuildIsFoundByPathsHashesAndItsSettings(String config) throws IOException {
        Path web = project.resolve("release/web");
        Opened.write(web.resolve("index.html"), "");
        Opened.write(
                web.resolve(config),
                "{'files':{'ui':['x.png','red.png'],'parts':['leaf.lh']},"
                        + "'hash':[null,'1a2b3','4c5d6'],'config':[{'t':0,'i':[0,-1],'sizeGrid':[4,4,4,4,0]}]}");
        Files.copy(
                assets.resolve("red.png"),
                Files.createDirectories(web.resolve("ui")).resolve("red-1a2b3.png"));
        Opened.write(
                web.resolve("parts/leaf-4c5d6.lh"),
                "{'_$ver':1,'_$type':'Sprite','texture':{'_$uuid':'../ui/red.png'}}");
        Opened opened = Opened.open(Opened.write(
                web.resolve("scenes/a.ls"),
                "{'_$ver':1,'_$type':'Scene','_$child':["
                        + "{'_$prefab':'../parts/leaf.lh'},{'_$type':'Image','skin':'ui/red.png','width':90}]}"));

        assertThat(opened.diagnostics()).isEmpty();
        assertThat(opened.shown(null, 0)).containsExactly("red.png", "red.png");
        assertThat(opened.picture(null, 0, 1).width()).as("a nine-slice").isEqualTo(90);
    }

    @Test
    void aFoundUuidDependsOnItsOwnMetaAndALostOneOnAll() throws IOException {
        Path found = prefab("found", "'_$type':'Image','skin':'res://red'");
        Path lost = prefab("lost", "'_$type':'Image','skin':'res://green'");
        Inputs first = new Inputs();
        Inputs second = first.sibling();
        Diagnostics said = new Diagnostics();

        new Assets(first, OpenOptions.DEFAULT, said).open(found);
        Opened.write(assets.resolve("blue.png.meta"), "{'uuid':'green'}");
        new Assets(second, OpenOptions.DEFAULT, said).open(lost);

        assertThat(first.filesRead())
                .contains(assets.resolve("red.png.meta"))
                .doesNotContain(assets.resolve("blue.png.meta"));
        assertThat(second.filesRead()).contains(assets.resolve("blue.png.meta"));
        assertThat(said.list())
                .as("the index is made once")
                .extracting(Diagnostic::rule)
                .containsExactly(Rule.IMAGE_MISSING);
    }

    @Test
    void prefabsThatMultiplyAreRefused() throws IOException {
        prefab("p0", "'_$type':'Sprite'");
        for (int level = 1; level <= 30; level++) {
            String part = "{'_$prefab':'p" + (level - 1) + "'}";
            prefab("p" + level, "'_$type':'Sprite','_$child':[" + part + "," + part + "]");
        }
        assertThat(Opened.open(assets.resolve("p30.lh")).rules()).containsExactly(Rule.LIMIT_EXCEEDED);
    }
}
