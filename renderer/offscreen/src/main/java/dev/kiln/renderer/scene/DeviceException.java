package dev.kiln.renderer.scene;

import dev.kiln.Internal;

/** A device that started well has failed while drawing: its memory is full, or its driver has lost it. */
@Internal
public final class DeviceException extends RuntimeException {
    public DeviceException(String reason) {
        super(reason);
    }
}
