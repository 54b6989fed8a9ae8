package dev.kiln.cli.command;

import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.MachineException;
import dev.kiln.pipeline.job.Version;
import dev.kiln.pipeline.preview.RendererSelfTest;
import dev.kiln.renderer.Backend;
import dev.kiln.renderer.OpenGlUnavailableException;
import dev.kiln.renderer.Renderer;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "doctor",
        description = "Show versions, the OpenGL device, and what to install if there is none.",
        footer = {"  kiln doctor", "  kiln doctor --renderer gl    (exit 3 unless OpenGL draws)"})
final class DoctorCommand extends KilnCommand {
    private static final String LINUX_ADVICE = """

            For OpenGL with no display and no GPU, install Mesa:
              Debian, Ubuntu   apt-get install libegl1 libegl-mesa0 libgl1-mesa-dri
              Fedora, RHEL     dnf install mesa-libEGL mesa-dri-drivers
            It also takes glibc on x86-64 or ARM64, and a temporary folder that programs may run from.
            """;

    @Option(names = "--renderer", paramLabel = "NAME", description = "The one to check: auto, gl or software.")
    private Backend backend = Backend.AUTO;

    @Override
    public void run(Job job) {
        Runtime runtime = Runtime.getRuntime();
        row(job, "Kiln", Version.NUMBER);
        row(job, "Java", Runtime.version() + ", " + System.getProperty("java.vendor"));
        row(job, "System", System.getProperty("os.name") + " " + System.getProperty("os.arch"));
        row(job, "Cores", String.valueOf(runtime.availableProcessors()));
        row(job, "Heap", (runtime.maxMemory() >> 20) + " MB at most");
        try (Renderer renderer = Renderer.open(backend)) {
            Optional<String> problem = renderer.openGlProblem();
            if (backend != Backend.SOFTWARE) {
                row(job, "OpenGL", problem.map(reason -> "none: " + reason).orElseGet(() -> describe(renderer)));
            }
            List<String> devices = renderer.openGlDevices();
            for (int number = 0; number < devices.size(); number++) {
                row(job, number == 0 ? "Devices" : "", "KILN_GL_DEVICE=" + number + ": " + devices.get(number));
            }
            if (problem.isEmpty() || backend != Backend.GL) {
                requireTestPicture(renderer);
                boolean software = renderer.openGlProblem().isPresent() || backend == Backend.SOFTWARE;
                row(job, "Renderer", (software ? "software" : "gl") + ", and its test picture is right");
            }
            if (problem.isPresent()) {
                boolean linux = "Linux".equals(System.getProperty("os.name"));
                job.print("\nEvery command works without OpenGL, on the software renderer.\n"
                        + (linux ? LINUX_ADVICE : ""));
            }
            if (problem.isPresent() && backend == Backend.GL) {
                throw new MachineException("there is no OpenGL");
            }
        } catch (OpenGlUnavailableException e) {
            throw new MachineException("OpenGL cannot draw: " + e.getMessage());
        }
    }

    private static String describe(Renderer renderer) {
        return renderer.description() + (renderer.isGpu() ? ", a GPU" : ", not a GPU") + ", pages up to "
                + renderer.maxPageSide() + " pixels";
    }

    private static void requireTestPicture(Renderer renderer) {
        if (!RendererSelfTest.passes(renderer)) {
            throw new MachineException("the device draws a test picture wrongly. Use --renderer software.");
        }
    }

    private static void row(Job job, String label, String value) {
        job.print(label + " ".repeat(10 - label.length()) + value + "\n");
    }
}
