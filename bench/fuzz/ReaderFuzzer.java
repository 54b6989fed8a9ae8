import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.check.Policy;
import dev.kiln.check.Report;
import dev.kiln.check.ValidationOptions;
import dev.kiln.check.Validator;
import dev.kiln.cli.Main;
import dev.kiln.cli.console.Console;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.files.Inputs;
import dev.kiln.laya.clip.ClipParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/**
 * Jazzer's target. It replaces one seed file in a scratch copy of the fixtures, so that the file's neighbours are still
 * found, and validates it. What passes goes on to another command. A finding is an exception, exit 70, a heap that runs
 * out or a slow run; each kind is saved once, as the file that Kiln read.
 *
 * <p>An input is the number of a seed, a mode, and then the file's content (even modes) or edits to it (odd ones).
 */
public final class ReaderFuzzer {
    private static final long SLOW_NANOS = 5_000_000_000L;
    private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();
    private static final int OUR_BUG = 70;
    private static final int FIRST_READING_CHOICE = 40;
    private static final int EDITED_SEEDS = 16;
    private static final byte PLAIN_MODE = 100;

    private static final List<String> COMMANDS = List.of(
            "inspect FILE",
            "inspect FILE --json",
            "sample FILE",
            "convert FILE -o OUT",
            "convert FILE -o OUT --tolerance 0.5",
            "convert FILE -o OUT --to skel --spine-version 4.3",
            "convert FILE -o OUT --to spine-json --spine-version 3.8",
            "convert FILE -o OUT --to laya-sk --fps 2 --tolerance 1000",
            "convert FILE -o OUT --to flax --fps 2 --tolerance 1000",
            "thumbnails FILE -o OUT --size 16 --renderer software",
            "unpack FILE -o OUT");

    private static final ValidationOptions WITHOUT_TEXTURES = new ValidationOptions(
            OpenOptions.DEFAULT.withTextures(OpenOptions.TextureNeed.NONE), Policy.DEFAULT, null, key -> true);

    private static final List<Path> FILES = new ArrayList<>();
    private static final List<byte[]> SEEDS = new ArrayList<>();
    private static final Set<String> SEEN = new HashSet<>();
    private static Path work;
    private static String subject;
    private static String command;

    private ReaderFuzzer() {}

    /**
     * The arguments are the work folder, which lists the seeds in seeds.txt; "file", "folder" or "users" for what to
     * open; and
     * "validate", "configure" or a command line with a comma for each space.
     */
    public static void fuzzerInitialize(String[] arguments) throws IOException {
        work = Path.of(arguments[0]);
        subject = arguments[1];
        command = arguments[2].replace(',', ' ');
        Random random = new Random(1);
        for (String line : Files.readAllLines(work.resolve("seeds.txt"))) {
            byte[] seed = Files.readAllBytes(Path.of(line));
            byte[] open = Envelopes.open(seed);
            byte[] input = new byte[2 + open.length];
            input[0] = (byte) FILES.size();
            input[1] = PLAIN_MODE;
            System.arraycopy(open, 0, input, 2, open.length);
            Files.write(work.resolve("corpus/content-" + FILES.size()), input);
            for (int i = 0; i < EDITED_SEEDS; i++) {
                byte[] edits = new byte[2 + 5 * (1 + i % 3)];
                random.nextBytes(edits);
                edits[0] = input[0];
                edits[1] = (byte) (1 + (i % 4 == 0 ? 2 * random.nextInt(COMMANDS.size()) : PLAIN_MODE));
                Files.write(work.resolve("corpus/edits-" + FILES.size() + "-" + i), edits);
            }
            FILES.add(Path.of(line));
            SEEDS.add(seed);
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length < 2) {
            return;
        }
        int seed = (input[0] & 0xff) % FILES.size();
        int mode = input[1] & 0xff;
        byte[] rest = Arrays.copyOfRange(input, 2, input.length);
        byte[] content = Envelopes.seal(mode % 2 == 0 ? rest : Edits.apply(Envelopes.open(SEEDS.get(seed)), rest));
        Path file = FILES.get(seed);
        Files.write(file, content);
        long start = CLOCK.getCurrentThreadCpuTime();
        // A clip alone is only parsed, which is far quicker than playing it.
        String finding = exercise(subject.equals("users") && mode >= PLAIN_MODE ? file : opened(file), mode / 2);
        if (finding.isEmpty() && CLOCK.getCurrentThreadCpuTime() - start > SLOW_NANOS) {
            finding = "slow\nmode " + mode / 2;
        }
        if (!finding.isEmpty()) {
            save(finding, file, content);
        }
        Files.write(file, SEEDS.get(seed));
    }

    private static Path opened(Path file) {
        String name = file.getFileName().toString();
        // A clip of the LayaAir 3 sampler is played by the prefab of its own name, or else by this one.
        Path prefab = file.resolveSibling("../" + name.replace(".mc", ".lh")).normalize();
        return switch (subject) {
            case "folder" -> file.getParent();
            case "users" -> Files.exists(prefab) ? prefab : prefab.resolveSibling("nodes.lh");
            default -> file;
        };
    }

    /** What went wrong; empty if nothing did. */
    private static String exercise(Path path, int choice) {
        if (command.contains(" ")) {
            return run(command, path);
        }
        try {
            if (command.equals("configure")) {
                configure(path);
                return "";
            }
            // Most runs only read: playing takes far longer, and the textures are the same each time.
            if (path.toString().endsWith(".mc")) {
                Diagnostics found = new Diagnostics();
                found.succeeds(() -> ClipParser.parse(new Inputs().read(path), found));
                return "";
            }
            if (choice >= FIRST_READING_CHOICE
                    && path.toString().matches(".*\\.(json|skel|kiln|ani|efc|scene|sk|lh)")) {
                new Assets(new Inputs(), WITHOUT_TEXTURES.opening(), new Diagnostics()).open(path);
                return "";
            }
            Report report = Validator.check(List.of(path), choice < 32 ? ValidationOptions.DEFAULT : WITHOUT_TEXTURES);
            if (report.diagnostics().toString().contains("memory ran out")) {
                return "memory ran out\nvalidate";
            }
            return report.passes(false) && choice < COMMANDS.size() ? run(COMMANDS.get(choice), path) : "";
        } catch (ReflectiveOperationException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
            StringWriter trace = new StringWriter();
            e.printStackTrace(new PrintWriter(trace));
            return "validate\n" + trace;
        }
    }

    /** Reads a kiln.json without running its steps, which might name any folder. */
    private static void configure(Path file) throws ReflectiveOperationException {
        Policy.read(new Inputs().read(file), new Diagnostics());
        Method read = Class.forName("dev.kiln.cli.build.Project")
                .getDeclaredMethod("read", Path.class, Path.class, Diagnostics.class);
        read.setAccessible(true);
        read.invoke(null, file, null, new Diagnostics());
    }

    private static String run(String line, Path path) {
        List<String> arguments = new ArrayList<>();
        for (String word : (line + " --threads 1").split(" ")) {
            arguments.add(word.replace("FILE", path.toString())
                    .replace("OUT", work.resolve("out").toString())
                    .replace("TREE", work.resolve("tree").toString()));
        }
        StringWriter errors = new StringWriter();
        int exit =
                Main.run(arguments, new Console(new PrintWriter(new StringWriter()), new PrintWriter(errors), false));
        return exit == OUR_BUG || errors.toString().contains("memory ran out") ? line + "\n" + errors : "";
    }

    /** Findings are of one kind if Kiln's innermost frame is the same. */
    private static void save(String finding, Path file, byte[] content) throws IOException {
        String kind = finding.lines()
                .filter(line -> line.contains("at dev.kiln."))
                .findFirst()
                .orElse(finding.lines().findFirst().orElseThrow());
        if (SEEN.add(kind)) {
            Path folder = Files.createDirectories(work.resolve("findings/" + Integer.toHexString(kind.hashCode())));
            Files.write(folder.resolve(file.getFileName()), content);
            Files.writeString(folder.resolve("finding.txt"), file + "\n" + finding);
        }
    }
}
