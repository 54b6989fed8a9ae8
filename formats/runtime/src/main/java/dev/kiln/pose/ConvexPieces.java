package dev.kiln.pose;

/** A polygon cut into convex pieces, each anticlockwise. Its arrays are kept between polygons. */
final class ConvexPieces {
    /** x, y of the pieces' corners, one piece after another. */
    float[] corners = new float[0];
    /** Where each piece ends in {@link #corners}. */
    int[] ends = new int[0];

    int count;

    private float[] points = new float[0];
    /** The numbers of the points that are still part of the outline. */
    private int[] outline = new int[0];

    private int outlineSize;

    /** Takes x, y of a polygon of either winding, or with {@code hull} its convex hull. */
    void cut(float[] polygon, int pointCount, boolean hull) {
        if (outline.length < pointCount) {
            outline = new int[pointCount];
            ends = new int[pointCount];
            corners = new float[6 * pointCount];
        }
        points = polygon;
        count = 0;
        if (pointCount < 3) {
            return;
        }
        if (hull) {
            wrapHull(pointCount);
        } else {
            traceAnticlockwise(pointCount);
        }
        while (!hull && outlineSize > 3 && !isConvex()) {
            cutEars();
        }
        for (int i = 0; i < outlineSize; i++) {
            put(i, outline[i]);
        }
        close(outlineSize);
    }

    private void traceAnticlockwise(int pointCount) {
        double area = 0;
        for (int i = 2; i < pointCount; i++) {
            area += turn(0, i - 1, i);
        }
        outlineSize = 0;
        for (int i = 0; i < pointCount; i++) {
            int point = area >= 0 ? i : pointCount - 1 - i;
            if (distanceSquared(point, (point + 1) % pointCount) > 0) {
                outline[outlineSize++] = point;
            }
        }
    }

    /** Gift wrapping: from the leftmost point, always on to the one that has no other on its right. */
    private void wrapHull(int pointCount) {
        int start = 0;
        for (int i = 1; i < pointCount; i++) {
            float dx = points[2 * i] - points[2 * start];
            start = dx < 0 || dx == 0 && points[2 * i + 1] < points[2 * start + 1] ? i : start;
        }
        outlineSize = 0;
        int at = start;
        do {
            outline[outlineSize++] = at;
            int next = at;
            for (int i = 0; i < pointCount; i++) {
                double turn = turn(at, next, i);
                next = turn < 0 || turn == 0 && distanceSquared(at, i) > distanceSquared(at, next) ? i : next;
            }
            at = next;
        } while (distanceSquared(at, start) > 0 && outlineSize < pointCount);
    }

    private boolean isConvex() {
        for (int i = 0; i < outlineSize; i++) {
            if (turn(around(i - 1), around(i), around(i + 1)) < 0) {
                return false;
            }
        }
        return true;
    }

    /** Goes once round the outline, cutting off corners whose triangles lie inside it. */
    private void cutEars() {
        int before = outlineSize;
        for (int i = 0; i < outlineSize && outlineSize > 3; i++) {
            if (isEar(i)) {
                put(0, around(i - 1));
                put(1, around(i));
                put(2, around(i + 1));
                close(3);
                remove(i);
            }
        }
        // Only an outline that crosses itself has no ear. Dropping its reflex corners leaves something to draw.
        for (int i = outlineSize == before ? outlineSize - 1 : -1; i >= 0 && outlineSize > 3; i--) {
            if (turn(around(i - 1), around(i), around(i + 1)) < 0) {
                remove(i);
            }
        }
    }

    private boolean isEar(int place) {
        int previous = around(place - 1);
        int own = around(place);
        int next = around(place + 1);
        double turn = turn(previous, own, next);
        for (int i = place + 2; turn > 0 && i < place - 1 + outlineSize; i++) {
            int other = around(i);
            boolean inside =
                    turn(previous, own, other) >= 0 && turn(own, next, other) >= 0 && turn(next, previous, other) >= 0;
            if (inside && distanceSquared(other, previous) > 0 && distanceSquared(other, next) > 0) {
                return false;
            }
        }
        return turn >= 0;
    }

    private int around(int place) {
        return outline[Math.floorMod(place, outlineSize)];
    }

    private void remove(int place) {
        System.arraycopy(outline, place + 1, outline, place, --outlineSize - place);
    }

    int start(int piece) {
        return piece == 0 ? 0 : ends[piece - 1];
    }

    private void put(int corner, int point) {
        SolverMath.copy(points, 2 * point, corners, start(count) + 2 * corner, 2);
    }

    /** Keeps the corners just put as a piece, unless they enclose nothing. */
    private void close(int cornerCount) {
        int first = start(count);
        double area = 0;
        for (int at = first + 4; at < first + 2 * cornerCount; at += 2) {
            area += turn(corners, first, at - 2, at);
        }
        if (area > 0) {
            ends[count++] = first + 2 * cornerCount;
        }
    }

    /** Positive if the way through three points turns left. */
    private double turn(int first, int second, int third) {
        return turn(points, 2 * first, 2 * second, 2 * third);
    }

    private static double turn(float[] xy, int first, int second, int third) {
        return ((double) xy[second] - xy[first]) * ((double) xy[third + 1] - xy[first + 1])
                - ((double) xy[second + 1] - xy[first + 1]) * ((double) xy[third] - xy[first]);
    }

    private double distanceSquared(int first, int second) {
        double x = (double) points[2 * first] - points[2 * second];
        double y = (double) points[2 * first + 1] - points[2 * second + 1];
        return x * x + y * y;
    }
}
