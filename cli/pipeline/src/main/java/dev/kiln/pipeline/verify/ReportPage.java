package dev.kiln.pipeline.verify;

import dev.kiln.compare.PoseErrors;
import dev.kiln.compare.PoseErrors.Reading;
import dev.kiln.image.Effort;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.io.FileNames;
import dev.kiln.pipeline.job.Resources;
import dev.kiln.renderer.PictureComparison;
import dev.kiln.text.Escapes;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A verdict as one HTML page that needs no other file. */
final class ReportPage {
    private final Verdict verdict;
    private final StringBuilder html = new StringBuilder();

    private ReportPage(Verdict verdict) {
        this.verdict = verdict;
    }

    static String of(Verdict verdict) {
        ReportPage page = new ReportPage(verdict);
        page.addSummary();
        page.addFrames();
        if (!verdict.errors().poses().isEmpty()) {
            page.addPlots();
        }
        return Resources.text(ReportPage.class, "report.html").replace("<!-- report -->", page.html);
    }

    private void addSummary() {
        html.append(verdict.faults().isEmpty() ? "<h1 class=\"pass\">" : "<h1 class=\"fail\">");
        html.append(markup(verdict.conclusion())).append("</h1>\n<dl>\n");
        verdict.summary().forEach((label, finding) -> {
            add("dt", label);
            add("dd", finding);
        });
        html.append("</dl>\n");
        if (!verdict.faults().isEmpty()) {
            html.append("<h2>Faults</h2>\n<ul>\n");
            verdict.faults().forEach(fault -> add("li", fault.rule().id() + ": " + fault.message()));
            html.append("</ul>\n");
        }
    }

    private void addFrames() {
        if (!verdict.frames().isEmpty()) {
            add("h2", "Worst frames");
            add("p", "In a difference, yellow is slight and red is more than " + PictureComparison.OFF_BY + " of 255.");
        }
        for (FramePair pair : verdict.frames()) {
            add("h3", pair.spot() + ": worst vertex " + PoseErrors.format(pair.poseError()) + " units");
            html.append("<div class=\"frames\">\n");
            addPicture(pair.expected(), verdict.expected().toString());
            addPicture(pair.actual(), verdict.actual().toString());
            addPicture(PictureComparison.difference(pair.expected(), pair.actual()), "Difference");
            html.append("</div>\n");
        }
    }

    private void addPicture(Pixels picture, String caption) {
        html.append("<figure><img alt=\"").append(markup(caption)).append("\" src=\"data:image/png;base64,");
        html.append(Base64.getEncoder().encodeToString(Png.encode(picture, Effort.FAST)))
                .append("\">");
        add("figcaption", caption);
        html.append("</figure>\n");
    }

    private void addPlots() {
        Map<String, List<Reading>> byAnimation = new LinkedHashMap<>();
        for (Reading pose : verdict.errors().poses()) {
            String name = Objects.requireNonNullElse(pose.spot().animation(), "(setup pose)");
            byAnimation.computeIfAbsent(name, key -> new ArrayList<>()).add(pose);
        }
        add("h2", "Error over time");
        add("p", "The worst vertex in any skin, in units. The dashed line is the tolerance.");
        html.append("<div class=\"plots\">\n");
        byAnimation.forEach((name, poses) -> {
            double worst = poses.stream().mapToDouble(Reading::error).max().orElse(0);
            html.append(worst > verdict.tolerance() ? "<figure class=\"fail\">" : "<figure>");
            add("figcaption", name + ": " + PoseErrors.format(worst));
            html.append(ErrorPlot.of(poses, verdict.tolerance())).append("</figure>\n");
        });
        html.append("</div>\n");
    }

    private void add(String tag, String text) {
        html.append('<').append(tag).append('>').append(markup(text));
        html.append("</").append(tag).append(">\n");
    }

    /** The page gets published, so an absolute path keeps only its last folder. */
    private String markup(String text) {
        return Escapes.markup(Stream.of(verdict.expected(), verdict.actual())
                .filter(file -> file.isAbsolute() && file.getNameCount() > 2)
                .map(file -> FileNames.folder(FileNames.folder(file))
                        + file.getFileSystem().getSeparator())
                .sorted(Comparator.reverseOrder())
                .reduce(text, (rest, above) -> rest.replaceAll("(?<![^\\s\"])" + Pattern.quote(above), "")));
    }
}
