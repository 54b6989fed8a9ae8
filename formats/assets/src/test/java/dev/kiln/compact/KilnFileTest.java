package dev.kiln.compact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiln.asset.Assets;
import dev.kiln.asset.KilnTextures;
import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.io.Source;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Slot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KilnFileTest {
    private static final Path NAME = Path.of("small.kiln");
    private static final Rig RIG = Assets.load(Fixtures.path("spine/gadget-4.2.json"), OpenOptions.DEFAULT)
            .rig();
    private static final Atlas ATLAS = new Atlas(
            List.of(new Page("dot.png", 1, 1, AlphaMode.STRAIGHT)),
            List.of(Region.whole("dot", 0, 0, 0, 1, 1)),
            List.of());
    private static final byte[] IMAGE = Png.encode(new Pixels(1, 1, AlphaMode.STRAIGHT), Effort.FAST);
    private static final byte[] BYTES = KilnWriter.write(NAME, RIG, ATLAS, List.of(IMAGE));

    @TempDir
    Path folder;

    private static List<Diagnostic> faultsOf(byte[] bytes) {
        Diagnostics diagnostics = new Diagnostics();
        diagnostics.succeeds(() -> {
            KilnFile file = KilnFile.of(new Source(NAME, bytes));
            file.check(diagnostics, true);
            if (!diagnostics.hasErrors()) {
                file.rig();
                KilnTextures.of(file);
            }
        });
        return diagnostics.list();
    }

    private static byte[] changed(int offset, int bits) {
        byte[] bytes = BYTES.clone();
        bytes[offset] ^= (byte) bits;
        return bytes;
    }

    private static Chunk chunk(int index) {
        return KilnFile.of(new Source(NAME, BYTES)).chunks().get(index);
    }

    @Test
    void everyCutIsReportedAsOne() {
        for (int length = 0; length < BYTES.length; length++) {
            assertThat(faultsOf(Arrays.copyOf(BYTES, length))).singleElement().satisfies(fault -> {
                assertThat(fault.rule()).isEqualTo(Rule.CHUNK_INVALID);
                assertThat(fault.problem()).contains("cut short");
            });
        }
    }

    @Test
    void everyChangedByteIsAnError() {
        assertThat(faultsOf(BYTES)).isEmpty();
        for (int offset = 0; offset < BYTES.length; offset++) {
            for (int bits : new int[] {0x01, 0x80, 0xff}) {
                assertThat(faultsOf(changed(offset, bits)))
                        .as("byte %d", offset)
                        .anyMatch(Diagnostic::isError);
            }
        }
    }

    @Test
    void bytesAfterTheLastChunkAreAnError() {
        assertThat(faultsOf(Arrays.copyOf(BYTES, BYTES.length + 1)))
                .extracting(Diagnostic::problem)
                .containsExactly("the last chunk is followed by 1 more byte");
    }

    @Test
    void contentsAreListedWithoutTheRig() {
        KilnFile file = KilnFile.of(new Source(NAME, changed(chunk(1).offset(), 1)));

        assertThat(file.chunks()).extracting(Chunk::tag).containsExactly("LIST", "RIGD", "ATLS", "PAGE");
        assertThat(file.contents().bones()).isEqualTo(RIG.bones().size());
        assertThat(file.contents().animations())
                .extracting(KilnContents.Clip::name)
                .isEqualTo(RIG.animations().stream().map(Animation::name).toList());
        assertThatThrownBy(file::rig).hasMessageContaining("checksum-mismatch");
    }

    @Test
    void theRigLoadsFromDiskWithoutItsImages() throws IOException {
        Path path = Files.write(folder.resolve(NAME), Arrays.copyOf(BYTES, chunk(3).offset()));

        KilnFile file = KilnFile.open(path);

        assertThat(file.rig()).isEqualTo(RIG);
        assertThat(file.atlas()).isEqualTo(ATLAS);
        assertThatThrownBy(() -> KilnTextures.of(file).decodePage(0))
                .hasMessageContaining("cut short inside chunk PAGE");
    }

    @Test
    void embeddedImagesComeBackUnchanged() throws IOException {
        KilnFile file = KilnFile.open(Files.write(folder.resolve(NAME), BYTES));

        assertThat(KilnTextures.of(file).images().get(0).encoded().bytes()).isEqualTo(IMAGE);
    }

    @Test
    void anUnknownOptionalChunkIsSkippedAndARequiredOneRefused() {
        List<KilnContainer.Part> parts = Parts.of(BYTES);
        parts.add(0, new KilnContainer.Part("NOTE", false, new byte[] {1, 2, 3}));
        assertThat(faultsOf(KilnContainer.write(parts)))
                .extracting(Diagnostic::rule)
                .containsExactly(Rule.CHUNK_UNKNOWN);
        assertThat(KilnFile.of(new Source(NAME, KilnContainer.write(parts))).rig())
                .isEqualTo(RIG);

        parts.set(0, new KilnContainer.Part("NOTE", true, new byte[0]));
        assertThat(faultsOf(KilnContainer.write(parts)))
                .extracting(Diagnostic::rule)
                .containsExactly(Rule.FEATURE_UNSUPPORTED);
    }

    @Test
    void aMissingOrRepeatedChunkIsAnError() {
        List<KilnContainer.Part> parts = Parts.of(BYTES);
        parts.add(parts.get(3));
        assertThat(faultsOf(KilnContainer.write(parts)).get(0).problem())
                .isEqualTo("the file embeds 2 images for 1 page");

        parts.remove(1);
        assertThat(faultsOf(KilnContainer.write(parts)).get(0).problem()).contains("0 RIGD chunks");
    }

    @Test
    void anAbsurdCountIsRefusedBeforeItsMemoryIsTaken() {
        Encoder encoder = new Encoder(Location.of(NAME));
        ContentsCodec.code(encoder, new KilnContents(RIG.origin(), Integer.MAX_VALUE, 0, 0, List.of(), List.of()));
        List<KilnContainer.Part> parts = Parts.of(BYTES);
        parts.set(0, new KilnContainer.Part(Chunk.CONTENTS, true, encoder.finish()));

        assertThat(faultsOf(KilnContainer.write(parts)))
                .extracting(Diagnostic::rule)
                .containsExactly(Rule.LIMIT_EXCEEDED);
    }

    @Test
    void aPageMayNotLeadOutOfTheFolder() {
        Atlas atlas = new Atlas(List.of(ATLAS.pages().get(0).withFile("../dot.png")), List.of(), List.of());

        assertThat(faultsOf(KilnWriter.write(NAME, RIG, atlas, List.of())))
                .extracting(Diagnostic::rule)
                .containsExactly(Rule.NAME_INVALID);
    }

    @Test
    void anUnsoundRigIsNotWritten() {
        Rig orphan =
                new Rig(RIG.origin(), List.of(), List.of(new Slot("lost", 3, null)), List.of(), List.of(), List.of());

        assertThatThrownBy(() -> KilnWriter.write(NAME, orphan, Atlas.EMPTY, List.of()))
                .isInstanceOf(AssetException.class)
                .hasMessageContaining("reference-missing");
    }
}
