package dev.kiln.pipeline.job;

import dev.kiln.Internal;
import dev.kiln.image.EncoderUnavailableException;
import dev.kiln.renderer.Backend;
import dev.kiln.renderer.OpenGlUnavailableException;
import dev.kiln.renderer.Renderer;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Opens a renderer for a job, and turns what the machine lacks into a {@link MachineException}. */
@Internal
public final class RendererSession {
    /** One build may run many commands, and the notice is about the machine. */
    private static final AtomicBoolean FALLBACK_ANNOUNCED = new AtomicBoolean();

    private RendererSession() {}

    /** Runs the work with a renderer, and says once if it had to fall back to software. */
    public static void run(Job job, Backend backend, Consumer<Renderer> work) {
        try (Renderer renderer = Renderer.open(backend)) {
            work.accept(renderer);
            job.detail("Drawn by " + renderer.description());
            Optional<String> problem = renderer.openGlProblem();
            if (problem.isPresent() && job.verbosity() != Verbosity.QUIET && !FALLBACK_ANNOUNCED.getAndSet(true)) {
                job.listener()
                        .message("kiln: the software renderer drew, as " + problem.get() + ". See \"kiln doctor\".");
            }
        } catch (OpenGlUnavailableException e) {
            throw new MachineException("there is no OpenGL: " + e.getMessage()
                    + ". Use --renderer software, or see \"kiln doctor\" for what to install.");
        } catch (EncoderUnavailableException e) {
            throw new MachineException(String.valueOf(e.getMessage()));
        }
    }
}
