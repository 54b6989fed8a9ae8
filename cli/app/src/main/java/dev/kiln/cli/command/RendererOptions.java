package dev.kiln.cli.command;

import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.RendererSession;
import dev.kiln.renderer.Backend;
import dev.kiln.renderer.Renderer;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** The option of every command that draws. */
final class RendererOptions {
    @Option(
            names = "--renderer",
            paramLabel = "NAME",
            description = "auto, gl or software. Default: auto, which prefers OpenGL.")
    private Backend backend = Backend.AUTO;

    Backend backend() {
        return backend;
    }

    void draw(Job job, Consumer<Renderer> work) {
        RendererSession.run(job, backend, work);
    }
}
