package dev.kiln.pose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import net.jqwik.api.ForAll;
import org.junit.jupiter.api.Test;

class TriangleClipperTest {
    /** A square from -100 to 100, whose u and v are its x and y. */
    private static final float[] SQUARE = {-100, -100, 100, -100, 100, 100, -100, 100};

    private static final float[] ELL = {0, 0, 20, 0, 20, 10, 10, 10, 10, 20, 0, 20};

    private static double areaLeft(float[] outline, boolean convex, boolean inverse) {
        TriangleClipper mask = new TriangleClipper();
        mask.set(outline, outline.length / 2, convex, inverse);
        DrawList list = new DrawList();
        mask.addClipped(SQUARE, SQUARE, new int[] {0, 1, 2, 2, 3, 0}, list);
        float[] vertices = list.vertices();
        double area = 0;
        float[] triangle = new float[6];
        for (int index = 0; index < list.indexCount(); index++) {
            int at = list.indices()[index] * DrawList.STRIDE;
            assertThat(vertices[at + DrawList.UV]).isCloseTo(vertices[at], within(1e-3f));
            System.arraycopy(vertices, at, triangle, 2 * (index % 3), 2);
            area += index % 3 == 2 ? areaOf(triangle) : 0;
        }
        return area;
    }

    private static double areaOf(float[] polygon) {
        double twice = 0;
        for (int i = 0, j = polygon.length - 2; i < polygon.length; j = i, i += 2) {
            twice += (double) polygon[j] * polygon[i + 1] - (double) polygon[i] * polygon[j + 1];
        }
        return Math.abs(twice) / 2;
    }

    @Test
    void keepsTheInsideTheHullOrTheOutsideOfTheHull() {
        assertThat(areaLeft(ELL, false, false)).isCloseTo(300, within(0.01));
        assertThat(areaLeft(ELL, true, false)).isCloseTo(350, within(0.01));
        assertThat(areaLeft(ELL, false, true)).isCloseTo(40_000 - 350, within(0.01));
    }

    @Test
    void copesWithRepeatedCollinearAndCrossingCorners() {
        assertThat(areaLeft(new float[] {0, 0, 0, 0, 5, 0, 10, 0, 10, 10, 5, 5, 0, 10}, false, false))
                .isCloseTo(75, within(0.01));
        assertThat(areaLeft(new float[] {1, 1, 1, 1, 1, 1}, false, false)).isZero();
        assertThat(areaLeft(new float[] {0, 0, 5, 5, 9, 9}, false, true)).isCloseTo(40_000, within(0.01));
        assertThat(areaLeft(new float[] {0, 0, 10, 10, 10, 0, 0, 10, -5, 5}, false, false))
                .isBetween(0.0, 125.0);
    }

    @net.jqwik.api.Property(tries = 200, seed = "1")
    void keepsExactlyTheAreaOfAnyStar(@ForAll long seed, @ForAll boolean clockwise) {
        Random random = new Random(seed);
        int corners = 3 + random.nextInt(20);
        float[] star = new float[2 * corners];
        for (int i = 0; i < corners; i++) {
            double angle = (clockwise ? -2 : 2) * Math.PI * i / corners;
            double radius = 5 + random.nextInt(90);
            star[2 * i] = (float) (radius * Math.cos(angle));
            star[2 * i + 1] = (float) (radius * Math.sin(angle));
        }
        assertThat(areaLeft(star, false, false)).isCloseTo(areaOf(star), within(0.05));
    }
}
