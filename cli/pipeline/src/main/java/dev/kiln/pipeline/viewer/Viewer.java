package dev.kiln.pipeline.viewer;

import dev.kiln.Internal;
import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.io.FileNames;
import dev.kiln.json.JsonText;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.Resources;
import dev.kiln.pipeline.play.NameLookup;
import dev.kiln.pipeline.play.SkinChooser;
import dev.kiln.pipeline.preview.DrawableAsset;
import dev.kiln.pipeline.preview.StillTime;
import dev.kiln.renderer.Backend;
import dev.kiln.renderer.Look;
import dev.kiln.renderer.Renderer;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Skin;
import dev.kiln.text.Escapes;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The page of {@code preview} and {@code thumbnails --live}, which plays one asset and opens from disk. */
@Internal
public final class Viewer {
    private Viewer() {}

    /**
     * Writes a page that needs no other file. An asset that only lacks regions is shown without them, and fails the
     * job.
     *
     * @param animation with {@code skins}, what it opens with; chosen as for a thumbnail if not given
     */
    public static void write(
            Job job, Path file, OpenOptions opening, @Nullable String animation, List<String> skins, Path output) {
        Assets assets = job.assets(opening);
        assets.openForPreview(file).ifPresent(asset -> {
            List<Skin> worn = skins.isEmpty() ? SkinChooser.fullest(asset.rig()) : NameLookup.skins(asset, skins);
            Animation first = animation == null ? likeliest(asset, worn) : NameLookup.animation(asset, animation);
            job.outputs().write(output, page(asset, first, worn, "<script>" + script() + "</script>"));
            job.noteOnSuccess(output + ": open it in a browser");
            if (job.hasFailed() && assets.isDrawable()) {
                job.outputs().commit();
                job.note(output + ": written without the missing regions");
            }
        });
    }

    /** A page that loads {@link #script} from a relative URL, so that many pages can share it. */
    public static String linkedPage(Asset asset, @Nullable Animation animation, List<Skin> skins, String scriptUrl) {
        return page(asset, animation, skins, "<script src=\"" + Escapes.markup(scriptUrl) + "\"></script>");
    }

    /** The player and the page's controls. */
    public static String script() {
        return WebEmbedding.playerScript() + "\n{\n" + Resources.text(Viewer.class, "viewer.js") + "}\n";
    }

    private static @Nullable Animation likeliest(Asset asset, List<Skin> skins) {
        DrawableAsset.Style style = new DrawableAsset.Style(Look.DEFAULT, false, 0);
        try (Renderer renderer = Renderer.open(Backend.SOFTWARE);
                DrawableAsset drawable = new DrawableAsset(asset, skins, style, renderer)) {
            return StillTime.inMotion(drawable).animation();
        }
    }

    private static String page(Asset asset, @Nullable Animation animation, List<Skin> skins, String script) {
        String start = JsonText.compact(JsonText.object(
                "animation",
                animation == null ? "" : animation.name(),
                "skins",
                skins.stream().map(Skin::name).toList()));
        String data = "<script id=\"asset\" type=\"application/octet-stream\" data-start=\"" + Escapes.markup(start)
                + "\">" + WebEmbedding.kilnOf(asset) + "</script>\n";
        // An escaped name has no "<", so it cannot be taken for the second mark.
        return Resources.text(Viewer.class, "viewer.html")
                .replace("<!--name-->", Escapes.markup(FileNames.name(FileNames.absolute(asset.file()))))
                .replace("<!--scripts-->", data + script);
    }
}
