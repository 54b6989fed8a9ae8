package dev.kiln.pipeline.diff;

import dev.kiln.Internal;
import dev.kiln.asset.OpenOptions;
import dev.kiln.io.FileBytes;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.renderer.Backend;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The work of {@code diff}. Changes do not fail the job; an asset that cannot be compared does.
 *
 * @param report the folder for a page that shows the changes; null for none
 */
@Internal
public record DiffRun(
        Job job, OpenOptions opening, @Nullable Path report, Backend backend) {
    /** Two assets, or two folders. */
    public DiffResult between(Path old, Path fresh) {
        for (Path path : List.of(old, fresh)) {
            if (!Files.exists(path)) {
                throw FileBytes.unreadable(path, "there is no such file or folder");
            }
        }
        boolean trees = job.inputs().isFolder(old) && job.inputs().isFolder(fresh);
        TreeVersion before = new TreeVersion(old, job.inputs(), null, trees);
        TreeVersion after = new TreeVersion(fresh, job.inputs(), null, trees);
        return compare(before, after, trees ? ChangedFiles.between(old, fresh, job.workers()) : null);
    }

    /** An asset or a folder of the working tree, against its state in a git revision. */
    public DiffResult since(String revision, Path path) {
        try (GitBase base = new GitBase(revision, path)) {
            TreeVersion before = base.checkOut(job.diagnostics());
            TreeVersion after = new TreeVersion(before.root(), job.inputs(), null, false);
            boolean trees =
                    before.inputs().isFolder(before.root()) || after.inputs().isFolder(after.root());
            return compare(before, after, trees ? base.changedFiles() : null);
        }
    }

    /** {@code changed} is null for a single asset. */
    private DiffResult compare(TreeVersion before, TreeVersion after, @Nullable Set<Path> changed) {
        UsageException.require(changed == null || opening.atlas() == null, "--atlas is for one asset, not for folders");
        AssetDiff.Settings settings =
                new AssetDiff.Settings(changed != null, report != null, new ConcurrentHashMap<>());
        TreeDiff diff = new TreeDiff(job, before, after, opening, settings);
        if (changed != null && report != null) {
            changed.removeIf(file -> DiffReport.isOwn(after.resolve(file), report));
        }
        DiffResult result = changed == null ? diff.ofAsset() : diff.ofFiles(changed);
        if (report != null) {
            DiffReport.write(job, result, report, backend);
        }
        return result;
    }
}
