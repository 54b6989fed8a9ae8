package dev.kiln.spx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kiln.asset.Asset;
import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Region;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.json.Json;
import dev.kiln.laya.Opened;
import dev.kiln.pose.Pose;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Skin;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Real sprites against runs of Spx 1.0, and against the rules of 2.0. */
@EnabledIf(Corpus.AVAILABLE)
class SpxCorpusTest {
    static Stream<Arguments> sprites() {
        return Json.of(new Inputs().read(Corpus.path("spx/expected.json"))).members().stream()
                .map(sprite -> Arguments.of(sprite.key(), sprite));
    }

    private static Path indexOf(Json sprite) {
        return Corpus.path("spx").resolve(sprite.get("index").asString());
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("sprites")
    void costumesMatch(String name, Json sprite) {
        Asset asset = Opened.open(indexOf(sprite)).asset();
        List<Skin.Entry> entries = asset.rig().skins().get(0).entries();
        assertThat(entries).hasSize(sprite.get("costumeCount").asInt());
        for (int i = 0; i < entries.size(); i++) {
            Json costume = sprite.get("costumes").elements().get(i);
            Attachment.Quad quad = (Attachment.Quad) entries.get(i).attachment();
            Region region =
                    asset.textures().atlas().regionsByName().get(quad.picture().path());
            assertThat(quad.name()).isEqualTo(costume.get("name").asString());
            assertThat(new int[] {region.x(), region.y(), region.width(), region.height()})
                    .containsExactly(costume.get("rect").asInts());
            assertThat(asset.textures().images().get(region.page()).file())
                    .isEqualTo(indexOf(sprite)
                            .resolveSibling(costume.get("image").asString())
                            .normalize());
            assertThat(quad.rotation()).isCloseTo(-costume.get("faceRight").asFloat(), within(0f));
            // The sprite's position, in pixels of the image.
            double turn = Math.toRadians(-quad.rotation());
            double resolution = costume.get("bitmapResolution").asDouble();
            double across = (quad.x() * Math.cos(turn) - quad.y() * Math.sin(turn)) * resolution;
            double up = (quad.x() * Math.sin(turn) + quad.y() * Math.cos(turn)) * resolution;
            assertThat(new float[] {(float) (region.width() / 2.0 - across), (float) (region.height() / 2.0 + up)})
                    .containsExactly(costume.get("centre").asFloats(), within(1e-3f));
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("sprites")
    void animationsMatch(String name, Json sprite) {
        Json runs = sprite.get(sprite.get("form").asString().equals("2021") ? "run_spx_1.0" : "derived_spx_2");
        assertThat(runs.isArray()).isTrue();
        for (Json run : runs.elements()) {
            Opened opened = Opened.open(indexOf(sprite), optionsOf(run, sprite.get("start")));
            String played = run.get("animation").asString();
            Animation animation = opened.animation(played);
            assertThat(animation.duration())
                    .as(played)
                    .isCloseTo(run.get("playSeconds").asFloat(), within(1e-5f));
            assertThat(animation.events().stream().map(key -> key.event().name()))
                    .containsExactlyElementsOf(
                            Stream.ofNullable(run.get("soundAtStart").asStringOrNull())
                                    .toList());
            double fps = run.get("fps").asDouble();
            int[] costumes = run.get(run.has("costumeLoop") ? "costumeLoop" : "costumeIndex")
                    .asInts();
            for (int frame = 0; (frame + 0.1) / fps < animation.duration(); frame++) {
                Json costume = sprite.get("costumes").elements().get(costumes[frame % costumes.length]);
                assertThat(opened.shown(played, (frame + 0.1) / fps))
                        .as("%s, frame %d", played, frame)
                        .containsExactly(costume.get("name").asString());
            }
            int samples = run.has("atSeconds") ? run.get("atSeconds").elements().size() : costumes.length;
            for (int i = 0; i < samples; i++) {
                double seconds = run.has("atSeconds") ? run.get("atSeconds").asFloats()[i] : i / fps;
                checkPlace(opened.at(played, seconds), run, i, sprite.get("start"));
            }
        }
    }

    /** A turn to a heading is the turn by the shorter way there. */
    private static OpenOptions optionsOf(Json run, Json start) {
        double angle = run.get("angle").asDouble(0);
        return switch (run.get("call").asString()) {
            case "step" -> OpenOptions.DEFAULT.withDistance(run.get("distance").asDouble());
            case "turn" -> OpenOptions.DEFAULT.withAngle(angle);
            case "turnTo" ->
                OpenOptions.DEFAULT.withAngle(
                        Math.IEEEremainder(angle - start.get("heading").asDouble(), 360));
            default -> OpenOptions.DEFAULT;
        };
    }

    private static void checkPlace(Pose pose, Json run, int sample, Json start) {
        double heading = run.has("heading")
                ? run.get("heading").asFloats()[sample]
                : start.get("heading").asDouble();
        double travelled = run.has("travelled") ? run.get("travelled").asFloats()[sample] : 0;
        double x = start.get("x").asDouble() + travelled * Math.sin(Math.toRadians(heading));
        double y = start.get("y").asDouble() + travelled * Math.cos(Math.toRadians(heading));
        assertThat(pose.x(0)).isCloseTo(run.has("x") ? run.get("x").asFloats()[sample] : x, within(1e-3));
        assertThat(pose.y(0)).isCloseTo(run.has("y") ? run.get("y").asFloats()[sample] : y, within(1e-3));
        assertThat(Math.IEEEremainder(Math.toDegrees(Math.atan2(pose.a(0), pose.c(0))) - heading, 360))
                .isCloseTo(0, within(1e-3));
    }
}
