package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.json.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectCommandTest {
    private static final Path GADGET = Fixtures.path("spine/gadget-4.2.skel");

    @Test
    void showsASkeletonWithItsBoxesPointsAndAtlas() {
        assertThat(Run.kiln("inspect", GADGET).succeeds().out())
                .contains("Spine skeleton (binary)", "\nbounding boxes ", "\npoints ", "\nanimations ", "gadget.png");
    }

    @Test
    void givesTheSameFactsForAKilnAsForItsSource(@TempDir Path folder) {
        Run.kiln("convert", GADGET, "-o", folder).succeeds();
        Json source = Run.kiln("inspect", GADGET, "--json").succeeds().json();
        Json converted = Run.kiln("inspect", folder.resolve("gadget-4.2.kiln"), "--json")
                .succeeds()
                .json();

        assertThat(converted.get("kind").asString()).isEqualTo("kiln");
        assertThat(converted.get("chunks").elements()).isNotEmpty();
        assertThat(converted.get("bones").elements().stream().map(Json::asString))
                .isNotEmpty()
                .isEqualTo(source.get("bones").elements().stream()
                        .map(Json::asString)
                        .toList());
    }
}
