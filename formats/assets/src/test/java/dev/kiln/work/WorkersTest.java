package dev.kiln.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.junit.jupiter.api.Test;

class WorkersTest {
    @Test
    void runsEachPieceOnceAndReportsThemAll() {
        AtomicIntegerArray runs = new AtomicIntegerArray(100);
        Set<Long> reported = ConcurrentHashMap.newKeySet();

        Workers.of(4).reportingTo((step, done, total) -> reported.add(done)).run("step", 100, runs::incrementAndGet);

        assertThat(runs).containsOnly(1);
        assertThat(reported).hasSize(101);
    }

    @Test
    void startsNoPieceAfterAFailure() {
        List<Integer> started = new ArrayList<>();

        assertThatThrownBy(() -> Workers.SERIAL.run(9, piece -> {
                    started.add(piece);
                    Objects.checkIndex(piece, 2);
                }))
                .isInstanceOf(IndexOutOfBoundsException.class);

        assertThat(started).containsExactly(0, 1, 2);
    }

    @Test
    void givesFaultsInThePiecesOrder() {
        Diagnostics found = new Diagnostics();

        Workers.of(4).run("step", 50, found, (own, piece) -> {
            throw new AssetException(Rule.MALFORMED_FILE, Location.atLine(Path.of("a"), piece + 1), "bad", "");
        });

        assertThat(found.list())
                .extracting(fault -> fault.where().line())
                .hasSize(50)
                .isSorted();
    }
}
