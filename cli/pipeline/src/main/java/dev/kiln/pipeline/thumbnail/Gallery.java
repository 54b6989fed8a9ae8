package dev.kiln.pipeline.thumbnail;

import dev.kiln.pipeline.job.Resources;
import dev.kiln.text.Escapes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** The gallery page. Its style and script are inside it, and all that comes from an asset is escaped. */
final class Gallery {
    /** Ends the name of an asset's live page, which a plain ".html" could make the gallery's own. */
    static final String LIVE_PAGE = ".live.html";

    static final String LIVE_SCRIPT = "kiln-viewer.js";

    private static final String CARDS_MARK = "<!--cards-->\n";
    private static final int MOST_FAULTS_SHOWN = 20;

    private Gallery() {}

    static void write(Collection<GalleryCard> cards, OutputStream out) throws IOException {
        String template = Resources.text(Gallery.class, "gallery.html");
        int mark = template.indexOf(CARDS_MARK);
        out.write(template.substring(0, mark).getBytes(StandardCharsets.UTF_8));
        List<GalleryCard> unseenLast = cards.stream()
                .sorted(Comparator.comparing(Gallery::hasNothingToShow))
                .toList();
        for (GalleryCard card : unseenLast) {
            out.write(article(card).getBytes(StandardCharsets.UTF_8));
        }
        out.write(template.substring(mark + CARDS_MARK.length()).getBytes(StandardCharsets.UTF_8));
    }

    private static boolean hasNothingToShow(GalleryCard card) {
        return card.pictures().isEmpty() && card.errors().isEmpty();
    }

    private static String article(GalleryCard card) {
        String state = !card.errors().isEmpty() ? "error" : card.warnings().isEmpty() ? "fine" : "warning";
        StringBuilder html = new StringBuilder(
                "<article class=\"" + state + "\" data-kind=\"" + Escapes.markup(card.kind()) + "\">\n");
        if (card.pictures().isEmpty()) {
            html.append("<div class=\"picture\">No picture</div>\n");
        } else {
            String still = Escapes.urlPath(card.pictures().get(0));
            html.append("<a class=\"picture\" href=\""
                    + card.livePage().map(Escapes::urlPath).orElse(still) + "\"><picture>");
            if (card.pictures().size() > (card.livePage().isPresent() ? 2 : 1)) {
                html.append("<source media=\"(prefers-reduced-motion: no-preference)\" srcset=\"");
                html.append(Escapes.urlPath(card.pictures().get(1)) + "\">");
            }
            html.append("<img loading=\"lazy\" src=\"" + still + "\" alt=\"" + Escapes.markup(card.path())
                    + "\"></picture></a>\n");
        }
        int slash = card.path().lastIndexOf('/') + 1;
        html.append("<h2><small>" + Escapes.markup(card.path().substring(0, slash)) + "</small>");
        html.append(Escapes.markup(card.path().substring(slash)) + "</h2>\n");
        faults(card.errors(), "error", html);
        faults(card.warnings(), "warning", html);
        html.append("<dl><dt>Kind</dt> <dd>" + Escapes.markup(card.kind()) + "</dd>\n");
        card.facts()
                .forEach((label, fact) ->
                        html.append("<dt>" + Escapes.markup(label) + "</dt> <dd>" + Escapes.markup(fact) + "</dd>\n"));
        return html.append("</dl>\n</article>\n").toString();
    }

    private static void faults(List<String> lines, String severity, StringBuilder html) {
        List<String> shown = new ArrayList<>(lines.subList(0, Math.min(lines.size(), MOST_FAULTS_SHOWN)));
        if (shown.size() < lines.size()) {
            shown.add("and " + (lines.size() - shown.size()) + " more");
        }
        shown.forEach(line -> html.append("<p class=\"" + severity + "\">" + Escapes.markup(line) + "</p>\n"));
    }
}
