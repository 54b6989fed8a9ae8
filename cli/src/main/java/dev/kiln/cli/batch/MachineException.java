package dev.kiln.cli.batch;

/** The machine lacks something that was asked for, such as OpenGL: exit 3. */
public final class MachineException extends RuntimeException {
    public MachineException(String message) {
        super(message);
    }
}
