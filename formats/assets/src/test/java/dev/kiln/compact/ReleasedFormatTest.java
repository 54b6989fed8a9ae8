package dev.kiln.compact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.KilnTextures;
import dev.kiln.atlas.Textures;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Inherit;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of these versions are in games. If a test here fails, change the code, never the files or the figures. */
class ReleasedFormatTest {
    /** Every number, name and choice of a model in order, in a form that depends on no JDK and no Java name. */
    private static void describe(Object value, StringBuilder text) throws ReflectiveOperationException {
        if (value instanceof Float number) {
            text.append(Float.floatToRawIntBits(number));
        } else if (value instanceof Floats numbers) {
            for (float number : numbers.toArray()) {
                describe(number, text);
            }
        } else if (value instanceof Collection<?> items) {
            for (Object item : items) {
                describe(item, text);
            }
        } else if (value instanceof Enum<?> constant) {
            text.append(constant.ordinal());
        } else if (value instanceof Curve.Stepped) {
            // Like a linear curve, it has no components.
            text.append("stepped");
        } else if (value instanceof Record record) {
            text.append(record.getClass().getRecordComponents().length).append(':');
            for (RecordComponent component : record.getClass().getRecordComponents()) {
                describe(component.getAccessor().invoke(record), text);
            }
        } else {
            text.append(value);
        }
        text.append(';');
    }

    @ParameterizedTest
    @CsvSource({
        "v1/cinder, 2319247887",
        "v1/gadget-3.8, 2457108407",
        "v1/gadget-4.3, 3283692364",
        "v1/random-1, 3364043963",
        "v1/random-2, 1250582517",
        "v1/random-3, 3498727400",
        "v2/gadget-2.1, 666899243",
        "v2/gadget-3.1, 1576833108",
        "v2/gadget-3.5, 2417633773"
    })
    void everyVersionStillDecodesToTheSameModel(String name, long checksum) throws ReflectiveOperationException {
        KilnFile file = KilnFile.open(Fixtures.path("compact/" + name + ".kiln"));
        StringBuilder text = new StringBuilder();

        describe(List.of(file.rig(), file.atlas()), text);

        CRC32 crc = new CRC32();
        crc.update(text.toString().getBytes(StandardCharsets.UTF_8));
        assertThat(crc.getValue()).isEqualTo(checksum);
    }

    @Test
    void anEmbeddedImageOfVersion1StillDecodes() {
        Textures textures = KilnTextures.of(KilnFile.open(Fixtures.path("compact/v1/gadget-4.3.kiln")));

        assertThat(textures.decodePage(0).width())
                .isEqualTo(textures.atlas().pages().get(0).width());
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                Behaviour.class,
                Inherit.class,
                Blend.class,
                Property.class,
                Constraint.ScaleYMode.class,
                Constraint.Part.class,
                Constraint.FollowPath.PositionMode.class,
                Constraint.FollowPath.SpacingMode.class,
                Constraint.FollowPath.RotateMode.class,
                Timeline.FrameMode.class
            })
    void enumerationsHaveTheNumbersThatTheSpecificationGives(Class<?> type) throws IOException {
        String specification = Files.readString(Fixtures.repository().resolve("docs/kiln-format.md"));

        String row =
                Arrays.stream(type.getEnumConstants()).map(Object::toString).collect(Collectors.joining(", "));

        assertThat(specification.replaceAll(" \\(\\d\\)", "")).contains("| " + row + " |");
    }
}
