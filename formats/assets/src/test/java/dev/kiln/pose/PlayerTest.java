package dev.kiln.pose;

import static dev.kiln.pose.TinyRigs.animation;
import static dev.kiln.pose.TinyRigs.event;
import static dev.kiln.pose.TinyRigs.keys;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kiln.rig.Event;
import dev.kiln.rig.Property;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PlayerTest {
    private static final CompiledRig RIG = TinyRigs.with(
            animation("slide", keys(Property.TRANSLATE_X, 0, 0, 1, 100), event("go", 0), event("half", 0.5f)),
            animation("stand", keys(Property.TRANSLATE_X, 0, 200, 1, 200)),
            animation("rise", keys(Property.TRANSLATE_Y, 0, 40, 1, 40)),
            animation("left", keys(Property.ROTATE, 0, 170, 1, 170)),
            animation("right", keys(Property.ROTATE, 0, -170, 1, -170)),
            animation("spin", keys(Property.ROTATE, 0, 340, 1, 380)),
            animation("flip", keys(Property.SCALE_X, 0, -3)));

    private final Player player = new Player(RIG);
    private final List<String> heard = new ArrayList<>();

    @BeforeEach
    void listen() {
        player.setListener(new Player.Listener() {
            @Override
            public void start(Playback playback) {
                heard.add("start " + playback.animation().name());
            }

            @Override
            public void complete(Playback playback) {
                heard.add("complete " + playback.animation().name());
            }

            @Override
            public void end(Playback playback) {
                heard.add("end " + playback.animation().name());
            }

            @Override
            public void event(Playback playback, Event event) {
                heard.add(event.name());
            }
        });
    }

    private void assertX(double seconds, double expected) {
        assertThat(player.update(seconds).x(0)).isCloseTo(expected, within(1e-3));
    }

    @Test
    void playsOnceAndHolds() {
        Playback playback = player.play(0, "slide");
        assertX(0.25, 25);
        assertX(5, 100);
        assertThat(playback.isFinished()).isTrue();
        assertThat(heard).containsExactly("start slide", "go", "half", "complete slide");
    }

    @Test
    void loopsAtItsSpeedAndFiresEachEventOnceAPass() {
        player.play(0, "slide").loop(true).speed(2);
        assertX(0.25, 50);
        assertX(0.875, 25);
        assertThat(heard)
                .containsExactly("start slide", "go", "half", "complete slide", "go", "half", "complete slide", "go");
    }

    @Test
    void playsInReverse() {
        player.play(0, "slide").wrap(Wrap.REVERSE);
        assertX(0.25, 75);
        assertX(1, 0);
        assertThat(heard).containsExactly("start slide", "half", "go", "complete slide");
    }

    @Test
    void pingPongsFromALabel() {
        player.play(0, "slide").wrap(Wrap.PINGPONG).loop(true).startAtLabel("half");
        assertX(0.75, 75);
        assertX(1, 25);
        assertThat(heard).containsExactly("start slide", "half", "complete slide", "half", "go", "complete slide");
    }

    @Test
    void aQueuedFadeEndsWithThePassBeforeIt() {
        player.setDefaultMix(0.2);
        player.play(0, "slide");
        player.queue(0, "stand");
        assertX(0.8, 80);
        assertX(0.1, (90 + 200) / 2.0);
        assertX(0.2, 200);
        assertThat(heard).endsWith("start stand", "complete slide", "end slide");
    }

    @Test
    void aPairHasItsOwnMixAndUnkeyedValuesFadeToTheSetupPose() {
        player.setDefaultMix(9);
        player.setMix("stand", "rise", 0.4);
        player.play(0, "stand");
        player.update(0.1);
        player.play(0, "rise");
        Pose pose = player.update(0.1);
        assertThat(new double[] {pose.x(0), pose.y(0)}).containsExactly(new double[] {150, 10}, within(1e-3));
    }

    @Test
    void anInterruptedFadeGoesOnUnderTheNewOne() {
        player.setDefaultMix(1);
        player.play(0, "stand");
        player.update(0);
        player.play(0, "rise");
        assertX(0.5, 100);
        player.play(0, "left");
        assertX(0.25, 200 * 0.25 * 0.75);
    }

    @Test
    void aLayerCoversOnlyWhatItKeysAndFadesOutWhenStopped() {
        player.play(0, "rise");
        player.play(2, "stand").alpha(0.25);
        assertX(0, 50);
        assertThat(player.update(0).y(0)).isCloseTo(40, within(1e-3));
        player.stop(2, 0.5);
        assertX(0.25, 25);
        assertX(0.25, 0);
        assertThat(heard).containsExactly("start rise", "start stand", "end stand");
    }

    @Test
    void rotationMixesTheShortWay() {
        player.play(0, "left");
        player.update(0);
        player.play(0, "right").mix(1);
        assertThat(player.update(0.5).a(0)).isCloseTo(-1, within(1e-6));
    }

    @Test
    void aMixKeepsItsDirectionWhenTheOtherWayBecomesShorter() {
        player.play(0, "left");
        player.update(0);
        player.play(0, "spin").mix(1);
        player.update(0);
        assertThat(player.update(0.5).c(0)).isCloseTo(Math.sin(Math.toRadians((170 + 360) / 2.0)), within(1e-6));
    }

    @Test
    void aScaleTakesItsNewSignAtOnce() {
        player.play(0, "flip").mix(1);
        assertThat(player.update(0.5).a(0)).isCloseTo(-2, within(1e-6));
    }

    @Test
    void aListenerMayStartTheNextAnimation() {
        player.setListener(new Player.Listener() {
            @Override
            public void complete(Playback playback) {
                player.play(0, "stand");
            }
        });
        player.play(0, "slide");
        assertX(1, 100);
        assertX(0, 200);
    }

    @Test
    void instancesOfOneRigAreIndependent() {
        Player other = new Player(RIG);
        player.play(0, "slide");
        other.play(0, "stand");
        Pose first = player.update(0.5);
        assertThat(other.update(0.5).x(0)).isCloseTo(200, within(1e-3));
        assertThat(first.x(0)).isCloseTo(50, within(1e-3));
    }

    @Test
    void aHugeStepThroughALoopEnds() {
        player.play(0, "slide").loop(true);
        assertX(1e12 + 0.25, 25);
    }

    @Test
    void refusesUnknownNamesAndNegativeTime() {
        assertThatThrownBy(() -> player.play(0, "fly")).hasMessage("The rig has no animation \"fly\"");
        assertThatThrownBy(() -> player.update(-1)).isInstanceOf(IllegalArgumentException.class);
    }
}
