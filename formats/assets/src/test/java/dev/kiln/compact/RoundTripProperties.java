package dev.kiln.compact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.atlas.Atlas;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.io.Source;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigIntegrity;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class RoundTripProperties {
    private static final Path FILE = Path.of("random.kiln");

    @Property(tries = 300, seed = "1", shrinking = ShrinkingMode.OFF)
    void anyRigAndAtlasComeBackBitForBit(@ForAll long seed) {
        RandomRigs random = new RandomRigs(seed);
        Rig rig = random.rig();
        Atlas atlas = random.atlas();

        KilnFile file = KilnFile.of(new Source(FILE, KilnWriter.write(FILE, rig, atlas, List.of())));

        assertThat(file.rig()).isEqualTo(rig);
        assertThat(file.atlas()).isEqualTo(atlas);
    }

    /** A faulty writer can give wrong data a right checksum. */
    @Property(tries = 60, seed = "2", shrinking = ShrinkingMode.OFF)
    void wrongDataWithARightChecksumIsADiagnosticOrASoundRig(@ForAll long seed) {
        RandomRigs rigs = new RandomRigs(seed);
        List<KilnContainer.Part> parts = Parts.of(KilnWriter.write(FILE, rigs.rig(), rigs.atlas(), List.of()));
        Random random = new Random(seed);
        int refused = 0;
        for (int attempt = 0; attempt < 30; attempt++) {
            byte[] data = parts.get(attempt % parts.size()).data();
            int at = random.nextInt(data.length);
            int change = 1 << random.nextInt(8);
            data[at] ^= (byte) change;
            try {
                KilnFile file = KilnFile.of(new Source(FILE, KilnContainer.write(parts)));
                file.atlas();
                assertThat(RigIntegrity.check(file.rig(), new Places(FILE), new Diagnostics()))
                        .isTrue();
            } catch (AssetException e) {
                refused++;
            }
            data[at] ^= (byte) change;
        }
        assertThat(refused).isPositive();
    }

    @Property(tries = 200, seed = "3")
    void anyIntComesBackFromAnyPrediction(@ForAll int value, @ForAll int predicted) {
        Encoder encoder = new Encoder(Location.of(FILE));
        encoder.field().near(value, predicted);
        encoder.field().natural(value);
        byte[] bytes = encoder.finish();

        Decoder decoder = new Decoder(bytes, 0, bytes.length, Location.of(FILE));

        assertThat(decoder.field().near(0, predicted)).isEqualTo(value);
        assertThat(decoder.field().natural(0)).isEqualTo(value);
        decoder.finish();
    }
}
