package dev.kiln.pipeline.diff;

import dev.kiln.check.Report;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.FolderOverlay;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileBytes;
import dev.kiln.io.FileNames;
import dev.kiln.pipeline.job.MachineException;
import dev.kiln.pipeline.job.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A revision as a view of the working tree: the files that differ are copied to a temporary folder and laid over it,
 * and those that are new are hidden. The cost follows the change, not the size of the repository.
 */
final class GitBase implements AutoCloseable {
    private static final Pattern LFS_POINTER =
            Pattern.compile("(?s)version https://git-lfs.*?\noid sha256:([0-9a-f]{64})\n.*");
    private static final int LONGEST_POINTER = 1024;

    private final String revision;
    private final String tree;
    private final Path scope;
    private final Path top;
    private final Path lfsObjects;
    private final Path copies;
    private final Set<Path> added = new HashSet<>();
    private final Set<Path> changed = new HashSet<>();

    /** The objects that the revision has for files that may differ, by their absolute paths. */
    private final Map<Path, String> blobs = new LinkedHashMap<>();

    /** Throws a {@link UsageException} if there is no such repository or revision. */
    GitBase(String revision, Path path) {
        this.revision = revision;
        Path real = FileNames.real(path);
        scope = real.equals(FileNames.absolute(path)) ? path : real;
        Path folder = real;
        while (!Files.isDirectory(folder)) {
            folder = FileNames.folder(folder);
        }
        Git git = new Git(folder);
        Process places = git.start("rev-parse", "--show-toplevel", "--git-common-dir");
        Process named = git.start("rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{tree}");
        Optional<String> tree = Git.outputOf(named);
        List<String> answers = Git.outputOf(places)
                .orElseThrow(() -> new UsageException(
                        "--base needs a git repository, and git finds none that it may use at " + real))
                .lines()
                .toList();
        UsageException.require(
                tree.isPresent(), "git knows no revision \"" + revision + "\". In a shallow clone, fetch it first");
        top = FileNames.real(Path.of(answers.get(0)));
        lfsObjects = folder.resolve(answers.get(1)).resolve("lfs/objects");
        try {
            copies = Files.createTempDirectory("kiln-base");
        } catch (IOException e) {
            throw new UncheckedIOException("cannot make a temporary folder: " + FileBytes.reason(e), e);
        }
        this.tree = tree.orElseThrow().strip();
    }

    /** Finds and copies what differs. */
    TreeVersion checkOut(Diagnostics warnings) {
        Git git = new Git(top);
        Process tracked =
                git.start("diff-index", "--raw", "-z", "--no-renames", "--ignore-submodules=dirty", tree, "--");
        Process untracked = git.start("ls-files", "-z", "--others", "--exclude-standard");
        List<String> records = fieldsOf(tracked);
        for (int at = 0; at + 1 < records.size(); at += 2) {
            note(records.get(at).split(" ", -1), records.get(at + 1), warnings);
        }
        fieldsOf(untracked).stream()
                .map(top::resolve)
                .filter(file -> !blobs.containsKey(file))
                .forEach(added::add);
        changed.addAll(added);
        List<Path> files = List.copyOf(blobs.keySet());
        try {
            git.readBlobs(List.copyOf(blobs.values()), (index, content, size) -> copy(files.get(index), content, size));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + revision + " from git: " + e.getMessage(), e);
        }
        return new TreeVersion(
                scope, new Inputs(file -> !added.contains(file), new FolderOverlay(top, copies)), revision, false);
    }

    private List<String> fieldsOf(Process process) {
        String text = Git.outputOf(process)
                .orElseThrow(() -> new MachineException(
                        "git could not compare the working tree with " + revision + ". \"git status\" may say why."));
        return text.isEmpty() ? List.of() : List.of(text.split("\0", 0));
    }

    /** @param header the old mode after a colon, the new mode, the old object, the new object and a status letter */
    private void note(String[] header, String name, Diagnostics warnings) {
        Path file = top.resolve(name).normalize();
        boolean inScope = file.startsWith(FileNames.absolute(scope));
        if (header[0].equals(":160000") || header[1].equals("160000")) {
            if (inScope) {
                warnings.warn(
                        Rule.FORMAT_UNSUPPORTED,
                        Location.of(file),
                        "this submodule has changed, and is not compared",
                        "Run the command inside it.");
            }
        } else if (header[4].equals("A")) {
            added.add(file);
        } else if (header[0].startsWith(":100")
                && file.startsWith(top)
                && (inScope || PageOwners.mayServeAnAsset(file) || PrefabOwners.mayServeAPrefab(file))) {
            blobs.put(file, header[2]);
        }
    }

    private void copy(Path file, InputStream content, long size) throws IOException {
        Path copy = copies.resolve(top.relativize(file));
        Files.createDirectories(FileNames.folder(copy));
        try (OutputStream out = Files.newOutputStream(copy)) {
            for (long left = size; left > 0; ) {
                byte[] part = content.readNBytes((int) Math.min(left, 1 << 20));
                out.write(part);
                left = part.length == 0 ? 0 : left - part.length;
            }
        }
        if (size <= LONGEST_POINTER) {
            replacePointer(copy);
        }
        // Git also lists a file that was only touched.
        if (!ChangedFiles.haveSameBytes(copy, file)) {
            changed.add(file);
        }
    }

    /** A Git LFS pointer gives way to its content, if that is on this machine. */
    private void replacePointer(Path copy) throws IOException {
        Matcher pointer = LFS_POINTER.matcher(Files.readString(copy, StandardCharsets.ISO_8859_1));
        if (pointer.matches()) {
            String id = pointer.group(1);
            Path stored = lfsObjects
                    .resolve(id.substring(0, 2))
                    .resolve(id.substring(2, 4))
                    .resolve(id);
            if (Files.isRegularFile(stored)) {
                Files.copy(stored, copy, StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    /** The files that differ below the named folder, as relative paths and without hidden ones. */
    Set<Path> changedFiles() {
        Path folder = FileNames.absolute(scope);
        return changed.stream()
                .filter(file -> file.startsWith(folder))
                .map(folder::relativize)
                .filter(file -> !("/" + Report.portable(file)).contains("/."))
                .collect(Collectors.toCollection(HashSet::new));
    }

    @Override
    public void close() {
        try (Stream<Path> files = Files.walk(copies)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot remove " + copies + ": " + FileBytes.reason(e), e);
        }
    }
}
