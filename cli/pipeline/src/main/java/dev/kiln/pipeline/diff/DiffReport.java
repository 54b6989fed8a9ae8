package dev.kiln.pipeline.diff;

import dev.kiln.asset.Asset;
import dev.kiln.compare.PoseComparison.Take;
import dev.kiln.diagnostic.Words;
import dev.kiln.diff.Change;
import dev.kiln.diff.ChangeView;
import dev.kiln.image.Effort;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.json.JsonText;
import dev.kiln.output.OutputOwner;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.RendererSession;
import dev.kiln.pipeline.job.Resources;
import dev.kiln.pipeline.viewer.WebEmbedding;
import dev.kiln.pose.CompiledRig;
import dev.kiln.renderer.Backend;
import dev.kiln.renderer.Camera;
import dev.kiln.renderer.Renderer;
import dev.kiln.rig.Skin;
import dev.kiln.text.Escapes;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the folder of {@code diff --report}: a page that needs no other file, and a GIF for each change. */
final class DiffReport implements AutoCloseable {
    private static final Pattern OWN_NAME = Pattern.compile("index\\.html|\\d{3}-[a-z]+-.*\\.gif");

    /** Later changes are only listed, so that a browser can still open the page. */
    private static final int MOST_SHOWN = 100;

    private static final int MOST_EMBEDDED_CHARACTERS = 100_000_000;

    private final Job job;
    private final Path folder;
    private final Renderer renderer;
    private final StringBuilder html = new StringBuilder();
    private final StringBuilder embedded = new StringBuilder();
    private final Set<Path> gifs = new HashSet<>();

    /** The versions of the asset whose changes are being written. */
    private final Map<AssetPair.Side, Optional<Embedded>> open = new HashMap<>();

    private int assetCount;

    private record Embedded(ChangeGif.StagedRig rig, String id) {}

    private DiffReport(Job job, Path folder, Renderer renderer) {
        this.job = job;
        this.folder = folder;
        this.renderer = renderer;
    }

    static void write(Job job, DiffResult result, Path folder, Backend backend) {
        // Any report takes the place of the one before it, whatever that compared.
        job.outputs().belongTo(new OutputOwner("diff", List.of(folder)));
        RendererSession.run(job, backend, renderer -> {
            try (DiffReport report = new DiffReport(job, folder, renderer)) {
                report.write(result);
            }
        });
        job.outputs().commit();
    }

    /** Whether a file is part of an earlier report, which may lie in the tree that is compared. */
    static boolean isOwn(Path file, Path folder) {
        return OWN_NAME.matcher(FileNames.name(file)).matches()
                && FileNames.real(FileNames.folder(file)).equals(FileNames.real(folder));
    }

    private void write(DiffResult result) {
        add("p", "summary", result.summary());
        String file = null;
        for (FileChange change : result.changes()) {
            if (!change.file().equals(file)) {
                file = change.file();
                add("h2", "file", file);
                close();
            }
            addChange(change);
        }
        addBudgets(result.budgets());
        if (assetCount > 0) {
            embedded.append("<script>").append(WebEmbedding.playerScript()).append("</script>\n");
        }
        embedded.append("<script type=\"module\">\n")
                .append(Resources.text(DiffReport.class, "report.js"))
                .append("</script>");
        job.outputs()
                .write(
                        folder.resolve("index.html"),
                        Resources.text(DiffReport.class, "report.html")
                                .replace("<!-- report -->", html.append(embedded)));
        job.outputs().earlierFiles(folder).stream()
                .filter(it -> FileNames.extension(it).equals("gif") && !gifs.contains(it))
                .forEach(job.outputs()::delete);
    }

    private void addChange(FileChange found) {
        Change change = found.change();
        html.append("<section>\n");
        add("h3", Words.id(change.kind()), found.title());
        if (change.breaking()) {
            add("strong", "breaking", "breaking");
        }
        html.append("<ul>\n");
        change.details().forEach(detail -> add("li", "detail", detail));
        html.append("</ul>\n");
        ChangeView view = found.view();
        boolean hasImages = found.before() != null || found.after() != null;
        if (gifs.size() >= MOST_SHOWN || html.length() + embedded.length() > MOST_EMBEDDED_CHARACTERS) {
            add("p", "note", "Not shown, as the report is full. Compare this file by itself to see it.");
        } else if (hasImages) {
            addImages(found);
        } else if (view != null) {
            addPlayers(found, view);
        }
        html.append("</section>\n");
    }

    private void addImages(FileChange found) {
        Pixels before = found.before() == null ? null : found.before().cut();
        Pixels after = found.after() == null ? null : found.after().cut();
        double cut = before == null || after == null ? 0.5 : middleOfChange(before, after);
        html.append("<div class=\"images\" data-cut=\"" + Decimals.format(cut, 3) + "\">");
        addImage("before", before);
        addImage("after", after);
        html.append("</div>\n");
        addGif(found.change(), ChangeGif.ofImages(before, after));
    }

    /** Where the slider starts, as a share of the width: in the middle of what differs, so that some of it shows. */
    private static double middleOfChange(Pixels before, Pixels after) {
        if (before.width() != after.width() || before.height() != after.height()) {
            return 0.5;
        }
        int[] old = before.premultipliedAbgr();
        int[] fresh = after.premultipliedAbgr();
        int[] columns = IntStream.range(0, old.length)
                .filter(at -> old[at] != fresh[at])
                .map(at -> at % before.width())
                .sorted()
                .toArray();
        return columns.length == 0 ? 0.5 : (double) columns[columns.length / 2] / before.width();
    }

    private void addImage(String version, @Nullable Pixels image) {
        if (image != null) {
            html.append("<img class=\"" + version + "\" alt=\"" + version + "\" width=\"" + image.width()
                    + "\" height=\"" + image.height() + "\"");
            html.append(" src=\"data:image/png;base64,"
                    + Base64.getEncoder().encodeToString(Png.encode(image, Effort.FAST)) + "\">");
        }
    }

    private void addPlayers(FileChange found, ChangeView view) {
        Embedded before = view.before() == null ? null : embed(found.assets().before());
        Embedded after = view.after() == null ? null : embed(found.assets().after());
        if (before == null && after == null) {
            add("p", "note", "It has no textures to draw with.");
            return;
        }
        ChangeGif gif = ChangeGif.ofRigs(before == null ? null : before.rig, after == null ? null : after.rig, view);
        Camera camera = Camera.fitting(gif.bounds, 100, 100, 4);
        Map<String, @Nullable Object> scene = JsonText.object(
                "seconds", view.seconds(),
                "view",
                        JsonText.object(
                                "x", camera.x(), "y", camera.y(), "width", camera.width(), "height", camera.height()),
                "before", takeOf(before, view.before()),
                "after", takeOf(after, view.after()));
        html.append("<div class=\"players\" data-scene=\"" + Escapes.markup(JsonText.compact(scene)) + "\"></div>\n");
        addGif(found.change(), gif);
    }

    private static @Nullable Object takeOf(@Nullable Embedded asset, @Nullable Take take) {
        if (asset == null || take == null) {
            return null;
        }
        return JsonText.object(
                "asset", asset.id,
                "animation", Objects.requireNonNullElse(take.animation(), ""),
                "duration", asset.rig.durationOf(take),
                "skins", asset.rig.skinsFor(take).stream().map(Skin::name).toList());
    }

    /** Null if there is nothing to draw. */
    private @Nullable Embedded embed(AssetPair.@Nullable Side side) {
        if (side == null) {
            return null;
        }
        return open.computeIfAbsent(
                        side,
                        unused -> Optional.of(side.open())
                                .filter(it -> !it.textures().isEmpty())
                                .map(this::embed))
                .orElse(null);
    }

    private Embedded embed(Asset asset) {
        String id = "asset-" + ++assetCount;
        embedded.append("<script type=\"application/octet-stream\" id=\"" + id + "\">");
        embedded.append(WebEmbedding.kilnOf(asset)).append("</script>\n");
        return new Embedded(
                new ChangeGif.StagedRig(asset, CompiledRig.of(asset.rig()), renderer.stage(asset.textures())), id);
    }

    private void addGif(Change change, ChangeGif gif) {
        String words = change.name().replaceAll("[^A-Za-z0-9]+", "-");
        String name = Integer.toString(1001 + gifs.size()).substring(1) + "-" + Words.id(change.part()) + "-"
                + words.substring(0, Math.min(60, words.length())) + ".gif";
        gifs.add(folder.resolve(name));
        job.outputs().write(folder.resolve(name), gif.bytes);
        html.append("<a class=\"gif\" href=\"" + name + "\">" + name + "</a>\n");
    }

    private void addBudgets(List<BudgetChange> budgets) {
        if (budgets.isEmpty()) {
            return;
        }
        html.append("<h2>Budgets</h2>\n<table>\n<tr><th>File<th>Budget<th>Before<th>After<th>Difference\n");
        for (BudgetChange budget : budgets) {
            html.append("<tr>");
            Stream.of(
                            budget.file(),
                            budget.budget().id(),
                            budget.textOf(budget.before()),
                            budget.textOf(budget.after()))
                    .forEach(cell -> html.append("<td>").append(Escapes.markup(cell)));
            add("td", budget.after() > budget.before() ? "more" : "less", budget.difference());
        }
        html.append("</table>\n");
    }

    private void add(String tag, String style, String text) {
        html.append("<" + tag + " class=\"" + style + "\">" + Escapes.markup(text) + "</" + tag + ">\n");
    }

    /** Frees the pages of the assets that are open. */
    @Override
    public void close() {
        open.values().forEach(asset -> asset.ifPresent(it -> it.rig.stage().close()));
        open.clear();
    }
}
