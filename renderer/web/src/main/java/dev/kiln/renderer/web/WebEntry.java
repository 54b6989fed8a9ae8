package dev.kiln.renderer.web;

import dev.kiln.compact.KilnFile;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.io.Source;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;
import org.teavm.jso.typedarrays.Int8Array;

/** The exports of runtime.js. */
public final class WebEntry {
    /** Throws the JavaScript error for a fault in the file. */
    @JSFunctor
    public interface Refusal extends JSObject {
        void refuse(String rule, String message);
    }

    private WebEntry() {}

    @JSExport
    @SuppressWarnings("NullAway") // The bytes have no path, and no message here names one.
    public static WebRig loadRig(Int8Array bytes, Refusal refusal) {
        try {
            return new WebRig(KilnFile.of(new Source(null, bytes.copyToJavaArray())));
        } catch (AssetException e) {
            Diagnostic fault = e.diagnostic();
            refusal.refuse(fault.rule().id(), fault.message());
            throw e;
        }
    }
}
