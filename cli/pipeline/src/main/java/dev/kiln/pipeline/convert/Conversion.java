package dev.kiln.pipeline.convert;

import dev.kiln.asset.Asset;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.image.Effort;
import dev.kiln.pipeline.job.Job;
import dev.kiln.texture.PageEncoder;
import dev.kiln.texture.RecodedPages;
import dev.kiln.texture.TextureFormat;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The conversion of one asset.
 *
 * @param asset its textures are empty with {@code --no-textures}
 * @param output the folder that holds all results
 * @param result the file or folder to write, which no other asset of the batch has
 * @param pages writes textures beside the result
 */
record Conversion(Job job, Asset asset, Path output, Path result, ConvertOptions options, PageFiles pages) {
    /** The errors that say a result could be written, but would look wrong. */
    private static final Set<Rule> LOSSES = Set.of(Rule.VISIBLE_LOSS, Rule.POSE_ERROR_EXCEEDED, Rule.POSE_MISMATCH);

    /** Runs a writer and passes its faults to the job, with losses as warnings if they are accepted. Empty on error. */
    <T> Optional<T> attempt(Function<Diagnostics, T> writer) {
        Diagnostics found = new Diagnostics();
        return job.diagnostics().attempt(() -> {
            try {
                return writer.apply(found);
            } finally {
                found.list().forEach(fault -> job.diagnostics().add(withLossPolicy(fault)));
            }
        });
    }

    private Diagnostic withLossPolicy(Diagnostic fault) {
        if (!fault.isError() || !LOSSES.contains(fault.rule())) {
            return fault;
        }
        String remedy = (fault.remedy() + " Give --accept-loss to convert it anyway.").strip();
        return options.acceptLoss
                ? fault.withSeverity(Severity.WARNING)
                : new Diagnostic(fault.rule(), fault.where(), fault.problem(), remedy);
    }

    /** The textures as {@code --texture} asks, or unchanged without it. It notes a line for each page. */
    Textures encode(Textures textures) {
        if (options.texture == null) {
            return textures;
        }
        Effort effort = options.repack == null
                ? Effort.NORMAL
                : options.repack.encoder().effort();
        PageEncoder encoder = new PageEncoder(options.texture, effort, options.format.loads(TextureFormat.WEBP));
        RecodedPages recoded = RecodedPages.of(textures, encoder, job.workers());
        for (int page = 0; page < recoded.summaries().size(); page++) {
            String name = recoded.textures().atlas().pages().get(page).file();
            job.noteOnSuccess(
                    result + ": page " + name + ": " + recoded.summaries().get(page));
        }
        return recoded.textures();
    }

    /** A file beside the result with the same base name, such as its atlas. {@code ending} includes the dot. */
    Path beside(String ending) {
        return result.resolveSibling(asset.name() + ending);
    }
}
