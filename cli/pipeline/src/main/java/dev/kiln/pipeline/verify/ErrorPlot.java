package dev.kiln.pipeline.verify;

import dev.kiln.compare.PoseErrors;
import dev.kiln.compare.PoseErrors.Reading;
import dev.kiln.io.Decimals;
import java.util.List;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The worst vertex of one animation over time, as inline SVG. */
final class ErrorPlot {
    private static final int LEFT = 56;
    private static final int TOP = 10;
    private static final int WIDTH = 400;
    private static final int HEIGHT = 120;
    /** The axis goes this far past the greater of the tolerance and the worst error. */
    private static final double HEADROOM = 1.1;

    private ErrorPlot() {}

    /** Where poses share a column, as those of several skins do, the worst counts. */
    static String of(List<Reading> poses, double tolerance) {
        double seconds = 0;
        double highest = tolerance;
        for (Reading pose : poses) {
            seconds = Math.max(seconds, pose.spot().seconds());
            highest = Double.isFinite(pose.error()) ? Math.max(highest, pose.error()) : highest;
        }
        double top = Math.max(highest * HEADROOM, Double.MIN_NORMAL);
        TreeMap<Long, Double> worstOfColumn = new TreeMap<>();
        for (Reading pose : poses) {
            long column = seconds == 0 ? 0 : Math.round(WIDTH * pose.spot().seconds() / seconds);
            worstOfColumn.merge(column, Math.min(top, pose.error()), Math::max);
        }
        worstOfColumn.putIfAbsent((long) WIDTH, worstOfColumn.lastEntry().getValue());
        StringJoiner points = new StringJoiner(" ");
        worstOfColumn.forEach((column, error) -> points.add(LEFT + column + "," + height(error, top)));
        String limit = height(tolerance, top);
        return "<svg viewBox=\"0 0 " + (LEFT + WIDTH + 8) + " " + (TOP + HEIGHT + 22) + "\" role=\"img\""
                + " aria-label=\"Worst vertex error over time\">"
                + "<path class=\"axes\" d=\"M" + LEFT + " " + TOP + "v" + HEIGHT + "h" + WIDTH + "\"/>"
                + "<path class=\"limit\" d=\"M" + LEFT + " " + limit + "h" + WIDTH + "\"/>"
                + "<polyline points=\"" + points + "\"/>"
                + label(LEFT - 6, height(highest, top), PoseErrors.format(highest))
                + label(LEFT - 6, height(0, top), "0")
                + label(LEFT + WIDTH, Integer.toString(TOP + HEIGHT + 13), Decimals.format(seconds, 2) + " s")
                + "</svg>";
    }

    private static String height(double error, double top) {
        return Decimals.format(TOP + HEIGHT * (1 - error / top), 1);
    }

    private static String label(int right, String y, String text) {
        return "<text x=\"" + right + "\" y=\"" + y + "\">" + text + "</text>";
    }
}
