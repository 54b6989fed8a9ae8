package dev.kiln.pose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.fixtures.Fixtures;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a game sets and reads, on a rig that can be worked out by hand. {@link SteeringTest} compares with Spine. */
class PlayerControlTest {
    private static final Asset CINDER = Assets.load(Fixtures.path("demo/cinder.json"), OpenOptions.DEFAULT);
    private static final String TURRET = """
            {"skeleton": {"spine": "4.2.43"},
             "bones": [{"name": "root"}, {"name": "gun", "parent": "root", "x": 100, "rotation": 90}],
             "slots": [{"name": "hull", "bone": "root", "attachment": "hull"},
                       {"name": "core", "bone": "root", "attachment": "core"},
                       {"name": "gun", "bone": "gun", "attachment": "gun", "color": "ff000080", "dark": "00ff00"},
                       {"name": "muzzle", "bone": "gun"}],
             "skins": [{"name": "default", "attachments": {
               "hull": {"hull": {"type": "boundingbox", "vertexCount": 6,
                                 "vertices": [0, 0, 40, 0, 40, 10, 10, 10, 10, 40, 0, 40]}},
               "core": {"core": {"type": "boundingbox", "vertexCount": 3, "vertices": [0, 0, 8, 0, 0, 8]}},
               "gun": {"gun": {"width": 40, "height": 10}},
               "muzzle": {"tip": {"type": "point", "x": 20, "rotation": 30}}}}]}
            """;

    private Player turret;

    @BeforeEach
    void load(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("turret.json"), TURRET);
        OpenOptions bare = OpenOptions.DEFAULT.withTextures(OpenOptions.TextureNeed.NONE);
        turret = CompiledRig.of(Assets.load(file, bare).rig()).createPlayer();
    }

    @Test
    void pointsAndBoundsFollowThePlacement() {
        assertThat(turret.bounds()).containsExactly(new float[] {95, -20, 10, 40}, within(1e-3f));

        turret.setPosition(10, 5);
        turret.setScale(-2, 2);
        turret.update(0);

        WorldTransform tip = turret.point("muzzle", "tip");
        assertThat(new double[] {tip.x(), tip.y(), tip.rotation()})
                .containsExactly(new double[] {-190, 45, 60}, within(1e-3));
        assertThat(turret.bounds()).containsExactly(new float[] {-200, -35, 20, 80}, within(1e-3f));
    }

    @Test
    void whatIsHiddenHasNoBounds() {
        turret.setSlotTint("gun", 1, 1, 1, 0);
        turret.update(0);
        assertThat(turret.bounds()).containsExactly(0, 0, 0, 0);
    }

    @Test
    void aBoneIsHeldAtAWorldPointUntilItIsReleased() {
        turret.setScale(-2, 4);
        turret.rotateBone("root", 40);
        turret.moveBone("gun", 7, 9);
        turret.update(0);
        WorldTransform gun = turret.bone("gun");
        assertThat(new double[] {gun.x(), gun.y()}).containsExactly(new double[] {7, 9}, within(1e-6));

        turret.releaseBone("root");
        turret.releaseBone("gun");
        turret.update(0);
        assertThat(new double[] {gun.x(), gun.y()}).containsExactly(new double[] {-200, 0}, within(1e-6));
    }

    @Test
    void theFrontmostBoxIsHit() {
        assertThat(turret.hitTest(2, 2)).isEqualTo("core");
        assertThat(turret.hitTest(30, 5)).isEqualTo("hull");
        assertThat(turret.hitTest(30, 30)).as("in the hollow").isNull();
        assertThat(turret.hitTest(-1, 5)).isNull();

        turret.setAttachment("core", null);
        turret.update(0);
        assertThat(turret.hitTest(2, 2)).isEqualTo("hull");
    }

    @Test
    void aSegmentHitsWhatItCrosses() {
        assertThat(turret.hitTestSegment(30, 30, 30, -30)).isEqualTo("hull");
        assertThat(turret.hitTestSegment(30, 30, 30, 11)).isNull();
        assertThat(turret.hitTestSegment(30, 11, 30, 30)).isNull();
        assertThat(turret.hitTestSegment(-5, 3, 50, 3)).isEqualTo("core");
    }

    @Test
    void tintsMultiplyBothColoursAndDoNotBuildUp() {
        turret.setTint(0.5, 0.5, 1, 0.5);
        turret.setSlotTint("gun", 0.5, 1, 1, 1);
        turret.update(0);
        float[] tint = new float[7];
        turret.update(0).tint(2, tint);
        assertThat(tint).containsExactly(new float[] {0.25f, 0, 0, 0.25f, 0, 0.5f, 0}, within(0.002f));
    }

    @Test
    void wrongNamesAndNumbersAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> turret.bone("gum"))
                .withMessageContaining("\"gum\"");
        assertThatIllegalArgumentException().isThrownBy(() -> turret.moveIkTarget("gun", 0, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> turret.setAttachment("gun", "tip"));
        assertThatIllegalArgumentException().isThrownBy(() -> turret.point("gun", "gun"));
        assertThatIllegalArgumentException().isThrownBy(() -> turret.setPosition(Double.NaN, 0));
    }

    @Test
    void aTeleportLeavesPhysicsAtRest() {
        Player player = CompiledRig.of(CINDER.rig()).createPlayer();
        double atRest = player.bone("scarf3").x();
        player.update(0.1);
        player.setPosition(500, 0);
        player.resetPhysics();
        player.update(0.1);
        player.update(0.1);
        assertThat(player.bone("scarf3").x()).isCloseTo(atRest + 500, within(1e-3));
    }

    @Test
    void aDrawListSplitsAfterAnySlot() {
        CompiledRig rig = CompiledRig.of(CINDER.rig());
        DrawList list = new Tessellator(rig, CINDER.textures().atlas())
                .draw(rig.createPlayer().pose());
        assertThat(list.endOfSlot(rig.slotIndex("shadow"))).isEqualTo(6);
        assertThat(list.endOfSlot(rig.slotIndex("puff1"))).as("shows nothing").isEqualTo(6);
        assertThat(list.endOfSlot(rig.slotIndex("head"))).isEqualTo(list.indexCount() - 6);
    }

    @Test
    void aFrameAllocatesNothing() {
        CompiledRig rig = CompiledRig.of(CINDER.rig());
        Tessellator tessellator = new Tessellator(rig, CINDER.textures().atlas());
        Player player = rig.createPlayer();
        player.setSkins("cobalt", "sprout");
        player.play(0, "walk").loop(true);
        player.play(1, "aim").loop(true).alpha(0.8);
        player.play(2, "idle").loop(true).additive(true);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        // The first round makes what is kept, and the JVM may allocate for itself in any one.
        for (int round = 0; round < 4; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int frame = 0; frame < 300; frame++) {
                steerAndQuery(player, frame);
                tessellator.draw(player.update(1 / 60.0));
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isZero();
    }

    private void steerAndQuery(Player player, int frame) {
        player.setPosition(frame, 0);
        player.setScale(frame < 150 ? 1 : -1, 1);
        player.moveIkTarget("aim", frame, 200);
        player.rotateBone("head", frame);
        player.setAttachment("eyes", frame % 2 == 0 ? "eyes-shut" : null);
        player.setTint(1, 1, 1, 0.5);
        player.setSlotTint("body", 1, 0, 0, 1);
        player.bone("spark");
        player.vertices("scarf");
        player.bounds();
        turret.point("muzzle", "tip");
        turret.hitTest(frame, 5);
    }
}
