package dev.kiln.spine.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Atlas;
import dev.kiln.compare.PoseComparison;
import dev.kiln.diagnostic.Location;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.DrawList;
import dev.kiln.pose.Sampler;
import dev.kiln.pose.Tessellator;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Rig;
import dev.kiln.spine.Skeletons;
import dev.kiln.spine.version.SpineVersion;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpineUpgradeTest {
    private static final String MESH =
            "{'type': 'mesh', 'uvs': [0,0, 1,0, 0,1], 'triangles': [0,1,2], 'vertices': [0,0, 9,0, 0,9], 'hull': 3}";

    private static Rig upgraded(Rig rig, SpineVersion version) {
        return Skeletons.rig(Skeletons.write(SpineUpgrade.to(version, rig)));
    }

    /** The upgrade plays as the source does, and the source's data would not under the newer version's rules. */
    private static void assertNeedsAndGetsNewData(Rig rig, SpineVersion version) {
        Rig relabelled = new Rig(
                rig.origin(),
                version.behaviours(),
                rig.referenceScale(),
                rig.bones(),
                rig.slots(),
                rig.constraints(),
                rig.skins(),
                rig.events(),
                rig.animations());
        assertThat(PoseComparison.of(rig, relabelled).faults(0.5, Location.of(Path.of("relabelled"))))
                .isNotEmpty();
        Skeletons.assertPlaysAlike(rig, upgraded(rig, version), 0.01);
    }

    @ParameterizedTest
    @CsvSource({"V3_6, V3_8", "V3_7, V4_0", "V3_8, V4_1", "V3_8, V4_2", "V4_0, V4_2", "V4_0, V4_3", "V4_1, V4_3"})
    void everyFeatureComesThrough(SpineVersion from, SpineVersion to) {
        Rig rig = Skeletons.rig(Skeletons.gadget(from, ".json"));
        Rig result = upgraded(rig, to);
        assertThat(SpineVersion.of(result)).contains(to);
        Skeletons.assertPlaysAlike(rig, result, 0.01);
    }

    @Test
    void keysOfHalfATurnKeepTurningTheSameWay() {
        Rig rig = Skeletons.rig(Skeletons.json(
                "3.8.99",
                "'animations': {'go': {'bones': {'arm': {'rotate': [{}, {'time': 1, 'angle': 180}, {'time': 2}]}}}}"));
        assertThat(Skeletons.firstValues(Skeletons.timeline(upgraded(rig, SpineVersion.V4_2))))
                .containsExactly(0f, -180f, -360f);
        Skeletons.assertPlaysAlike(rig, upgraded(rig, SpineVersion.V3_8), 0.001);
    }

    @Test
    void aSpinningBoneUnderPartlyMixedIkStaysWithinHalfATurn() {
        String keys = IntStream.range(0, 9)
                .mapToObj(i -> "{'time': " + i + ", 'angle': " + (i * 125) % 360 + ", 'curve': 0.3}")
                .collect(Collectors.joining(","));
        assertNeedsAndGetsNewData(
                Skeletons.rig(Skeletons.text("{'skeleton': {'spine': '3.8.99'}, 'bones': [{'name': 'root'},"
                        + "{'name': 'arm', 'parent': 'root'}, {'name': 'goal', 'parent': 'root', 'x': 9, 'y': 2}],"
                        + "'ik': [{'name': 'k', 'bones': ['arm'], 'target': 'goal', 'mix': 0.3}],"
                        + "'animations': {'go': {'bones': {'arm': {'rotate': [" + keys + "]}}}}}")),
                SpineVersion.V4_0);
    }

    /** The arm's constraint undoes the hand's, unless the glove has read the hand by then. */
    @Test
    void aConstraintThatALaterOneUndidIsTurnedOff() {
        String json = "{'skeleton': {'spine': '3.8.99'}, 'bones': [{'name': 'root'}, {'name': 'arm', 'parent': 'root'},"
                + "{'name': 'hand', 'parent': 'arm'}, {'name': 'glove', 'parent': 'root'}], 'transform': ["
                + "{'name': 'hand', 'bones': ['hand'], 'target': 'root', 'x': 9},"
                + "{'name': 'glove', 'order': 1, 'bones': ['glove'], 'target': '%s'},"
                + "{'name': 'arm', 'order': 2, 'bones': ['arm'], 'target': 'root', 'y': 5}]}";
        assertNeedsAndGetsNewData(Skeletons.rig(Skeletons.text(json.formatted("root"))), SpineVersion.V4_2);
        assertThat(upgraded(Skeletons.rig(Skeletons.text(json.formatted("hand"))), SpineVersion.V4_2)
                        .constraints())
                .noneMatch(Constraint::skinRequired);
    }

    @Test
    void aLocalTransformStillGoesTheShortWay() {
        assertNeedsAndGetsNewData(
                Skeletons.rig(Skeletons.json(
                        "4.1.1",
                        "'transform': [{'name': 't', 'bones': ['arm'], 'target': 'root', 'local': true,"
                                + "'rotation': 300, 'mixRotate': 0.5}]")),
                SpineVersion.V4_2);
    }

    @Test
    void aLinkedMeshKeepsBothItsOwnDeformAndItsSources() {
        assertNeedsAndGetsNewData(
                Skeletons.rig(Skeletons.json(
                        "3.7.1",
                        "'skins': {'default': {'skin': {'a': {'type': 'linkedmesh', 'parent': 'b'}, 'b': "
                                + MESH + "}}},"
                                + "'animations': {"
                                + "'own': {'deform': {'default': {'skin': {'a': [{'time': 0,"
                                + " 'vertices': [5]}]}}}},"
                                + "'inherited': {'deform': {'default': {'skin': {'b': [{'time': 0,"
                                + " 'vertices': [7]}]}}}}}")),
                SpineVersion.V3_8);
    }

    @Test
    void aFixedPositionStillStretchesWithItsPath() {
        assertNeedsAndGetsNewData(
                Skeletons.rig(Skeletons.text("{'skeleton': {'spine': '3.8.99'}, 'bones': [{'name': 'root'},"
                        + "{'name': 'car', 'parent': 'root', 'length': 5},"
                        + " {'name': 'rail', 'parent': 'root', 'scaleX': 2}],"
                        + "'slots': [{'name': 'rail', 'bone': 'rail', 'attachment': 'p'}],"
                        + "'path': [{'name': 'ride', 'bones': ['car'], 'target': 'rail', 'positionMode': 'fixed',"
                        + "'position': 10}], 'skins': [{'name': 'default',"
                        + " 'attachments': {'rail': {'p': {'type': 'path',"
                        + "'vertexCount': 6, 'lengths': [30, 60], 'vertices': [-9,0, 0,0, 9,0, 21,0, 30,0, 39,0]}}}}],"
                        + "'animations': {'go': {'path': {'ride': {'position': [{'position': 5, 'curve': 0.5},"
                        + "{'time': 1, 'position': 25}]}}}}}")),
                SpineVersion.V4_0);
    }

    @Test
    void aMeshOf36KeepsItsTextureCoordinatesOnATrimmedRegion() {
        Asset asset = Assets.load(Fixtures.path("spine/gadget-3.6.json"), OpenOptions.DEFAULT);
        MeshTrimUpgrade twins = MeshTrimUpgrade.of(asset.rig(), asset.textures().atlas());
        assertThat(twins.atlas().regionsByName()).containsKey("cloth-mesh").doesNotContainKey("body-mesh");
        assertThat(drawn(upgraded(twins.rig(), SpineVersion.V3_8), twins.atlas()))
                .containsExactly(drawn(asset.rig(), asset.textures().atlas()), Offset.offset(1e-4f));
    }

    private static float[] drawn(Rig rig, Atlas atlas) {
        CompiledRig compiled = CompiledRig.of(rig);
        DrawList list = new Tessellator(compiled, atlas).draw(new Sampler(compiled, List.of()).at(null, 0));
        return list.copy().vertices();
    }

    @Test
    void aDowngradeIsRefused() {
        Rig rig = Skeletons.rig(Skeletons.json("4.2.1", ""));
        assertThatThrownBy(() -> SpineUpgrade.to(SpineVersion.V4_1, rig)).isInstanceOf(IllegalArgumentException.class);
    }
}
