package dev.kiln.cli;

import dev.kiln.cli.console.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Runs the common commands briefly, so that the launcher can see which classes to keep ready for start-up. */
final class TrialRun {
    private TrialRun() {}

    /** The argument is the folder of the demo project. */
    public static void main(String[] args) throws IOException {
        Path scratch = Files.createTempDirectory("kiln-trial");
        String rig = Path.of(args[0], "cinder.json").toString();
        String out = scratch.toString();
        for (String version : List.of(".old", ".new")) {
            Path folder = Files.createDirectory(scratch.resolve(version));
            for (String name : List.of("cinder.json", "cinder.atlas", "cinder.png")) {
                Files.copy(Path.of(args[0], name), folder.resolve(name));
            }
        }
        Files.writeString(
                scratch.resolve(".new/cinder.json"),
                Files.readString(Path.of(rig)).replaceFirst("\"value\": -", "\"value\": "));
        List<List<String>> commands = List.of(
                List.of("--help"),
                List.of("inspect", rig),
                List.of("inspect", rig, "--json"),
                List.of("sample", rig, "--animation", "walk", "--time", "0.1"),
                List.of("validate", rig),
                List.of("pack", Path.of(args[0], "images").toString(), "--format", "spine,pixi", "-o", out + "/atlas"),
                List.of(
                        "pack",
                        Path.of(args[0], "images").toString(),
                        "--trim",
                        "--max-size=256",
                        "-o",
                        out + "/pages"),
                List.of("convert", rig, "-o", out),
                List.of("convert", rig, "--to", "skel", "-o", out),
                List.of("inspect", out + "/cinder.kiln"),
                List.of("verify", rig, out + "/cinder.kiln"),
                List.of("diff", out + "/.old", out + "/.new"),
                List.of("render", rig, "--size", "32", "--fps", "2", "-o", out + "/moving.gif"),
                List.of("render", rig, "--size", "32", "--fps", "2", "--format", "frames", "-o", out + "/.frames"),
                List.of("thumbnails", rig, "--size", "32", "--renderer", "software", "-o", out + "/.gallery"),
                List.of("init", out),
                List.of("build", out),
                List.of("build", out));
        new Preload(List.of()).start();
        commands.forEach(command -> Main.run(command, Console.ofProcess()));
        try (Stream<Path> files = Files.walk(scratch)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
