package dev.kiln.renderer.web;

import dev.kiln.pose.WorldTransform;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSProperty;

/** The {@code WorldTransform} of index.d.ts. */
public final class WebTransform {
    private final WorldTransform transform;

    WebTransform(WorldTransform transform) {
        this.transform = transform;
    }

    @JSExport
    @JSProperty
    public double getA() {
        return transform.a();
    }

    @JSExport
    @JSProperty
    public double getB() {
        return transform.b();
    }

    @JSExport
    @JSProperty
    public double getC() {
        return transform.c();
    }

    @JSExport
    @JSProperty
    public double getD() {
        return transform.d();
    }

    @JSExport
    @JSProperty
    public double getX() {
        return transform.x();
    }

    @JSExport
    @JSProperty
    public double getY() {
        return transform.y();
    }

    @JSExport
    @JSProperty
    public double getRotation() {
        return transform.rotation();
    }

    @JSExport
    public double pointX(double u, double v) {
        return transform.pointX(u, v);
    }

    @JSExport
    public double pointY(double u, double v) {
        return transform.pointY(u, v);
    }
}
