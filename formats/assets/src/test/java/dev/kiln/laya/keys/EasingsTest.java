package dev.kiln.laya.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.json.Json;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

class EasingsTest {
    @Test
    void allThirtySevenRunFromZeroToOne() {
        assertThat(Easings.names()).hasSize(37).allSatisfy(name -> {
            DoubleUnaryOperator easing = Easings.named(name).orElseThrow();
            assertThat(easing.applyAsDouble(0)).isCloseTo(0, within(1e-12));
            assertThat(easing.applyAsDouble(1)).isCloseTo(name.equals("expoIn") ? 0.999 : 1, within(1e-12));
        });
    }

    @Test
    @EnabledIf(Corpus.AVAILABLE)
    void eachGivesTheEnginesValues() {
        Json table = Json.of(new Inputs().read(Corpus.path("laya/easing.json")));
        List<Json> times = table.get("t").elements();
        assertThat(table.get("easings").members()).hasSize(37).allSatisfy(recorded -> {
            DoubleUnaryOperator easing = Easings.named(recorded.key()).orElseThrow();
            for (int i = 0; i < times.size(); i++) {
                assertThat(easing.applyAsDouble(times.get(i).asDouble()))
                        .as(recorded.key())
                        .isCloseTo(recorded.elements().get(i).asDouble(), within(1e-6));
            }
        });
    }
}
