package dev.kiln.cli.desugar;

import dev.kiln.Internal;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Turns lambdas into classes, and records' {@code equals} and {@code hashCode} into plain code. Java links both anew in
 * every process, which no start-up cache spares, and that takes a quarter of a short command's time.
 */
@Internal
public final class Desugar {
    private Desugar() {}

    /** Rewrites Kiln's classes in the jar that the argument names. */
    public static void main(String[] args) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]));
                Stream<Path> files = Files.walk(jar.getPath("dev/kiln"))) {
            FileTime date = Files.getLastModifiedTime(jar.getPath("META-INF/MANIFEST.MF"));
            Map<String, ClassNode> classes = new TreeMap<>();
            for (Path file :
                    files.filter(it -> it.toString().endsWith(".class")).toList()) {
                ClassNode node = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(node, 0);
                classes.put(node.name, node);
            }
            List.copyOf(classes.values()).forEach(owner -> rewrite(owner, classes));
            for (ClassNode node : classes.values()) {
                ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
                node.accept(writer);
                Path file = Files.write(jar.getPath(node.name + ".class"), writer.toByteArray());
                Files.getFileAttributeView(file, BasicFileAttributeView.class).setTimes(date, date, date);
            }
        }
    }

    private static void rewrite(ClassNode owner, Map<String, ClassNode> classes) {
        // As a member of the nest, a lambda's class may call the private method that holds its body.
        ClassNode nest =
                Objects.requireNonNull(classes.get(Objects.requireNonNullElse(owner.nestHostClass, owner.name)));
        for (MethodNode method : owner.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction instanceof InvokeDynamicInsnNode site
                        && site.bsm.getName().equals("metafactory")) {
                    LambdaClass lambda = new LambdaClass(owner.name + "$Lambda" + classes.size(), nest, site);
                    classes.put(lambda.node.name, lambda.node);
                    method.instructions.set(site, lambda.instantiation());
                } else if (instruction instanceof InvokeDynamicInsnNode site
                        && site.bsm.getOwner().endsWith("/ObjectMethods")) {
                    RecordMethods.rewrite(owner, method);
                }
            }
        }
    }
}
