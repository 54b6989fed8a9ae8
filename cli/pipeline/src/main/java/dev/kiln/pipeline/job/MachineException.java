package dev.kiln.pipeline.job;

import dev.kiln.Internal;

/** The machine lacks something that was asked for, such as OpenGL: exit 3. */
@Internal
public final class MachineException extends RuntimeException {
    public MachineException(String message) {
        super(message);
    }
}
