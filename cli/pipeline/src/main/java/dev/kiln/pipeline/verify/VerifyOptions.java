package dev.kiln.pipeline.verify;

import dev.kiln.compare.PoseComparison;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.renderer.Backend;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The options of {@code kiln verify}. Immutable: start from {@link #DEFAULT}. */
public final class VerifyOptions {
    public static final VerifyOptions DEFAULT = new VerifyOptions(null, Depth.CONTENTS, null, Backend.AUTO);

    /** How much is compared. Each includes those before it. */
    public enum Depth {
        POSES,
        /** Every attachment, and each region's pixels. */
        CONTENTS,
        /** Drawn pictures. */
        PIXELS
    }

    final @Nullable Double tolerance;
    final Depth depth;
    final @Nullable Path report;
    final Backend backend;

    private VerifyOptions(@Nullable Double tolerance, Depth depth, @Nullable Path report, Backend backend) {
        this.tolerance = tolerance;
        this.depth = depth;
        this.report = report;
        this.backend = backend;
    }

    /** How far a vertex or bone may be off, in world units. Null for 0.05, or 0.5 if one asset is baked. */
    public VerifyOptions withTolerance(@Nullable Double units) {
        UsageException.require(units == null || units >= 0, "--tolerance must be 0 or more");
        return new VerifyOptions(units, depth, report, backend);
    }

    public VerifyOptions withDepth(Depth compared) {
        return new VerifyOptions(tolerance, compared, report, backend);
    }

    /** The folder that gets an {@code index.html} with plots and pictures. */
    public VerifyOptions withReport(@Nullable Path folder) {
        return new VerifyOptions(tolerance, depth, folder, backend);
    }

    public VerifyOptions withBackend(Backend renderer) {
        return new VerifyOptions(tolerance, depth, report, renderer);
    }

    double toleranceFor(boolean baked) {
        return Objects.requireNonNullElse(
                tolerance, baked ? PoseComparison.BAKED_TOLERANCE : PoseComparison.DEFAULT_TOLERANCE);
    }
}
