package dev.kiln.cli.desugar;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** A record's {@code equals} and {@code hashCode}, with the results that Java's own give. */
final class RecordMethods {
    private static final Type OBJECTS = Type.getType(Objects.class);
    private static final Map<String, Class<?>> WRAPPERS = Map.of(
            "Z",
            Boolean.class,
            "B",
            Byte.class,
            "C",
            Character.class,
            "S",
            Short.class,
            "I",
            Integer.class,
            "J",
            Long.class,
            "F",
            Float.class,
            "D",
            Double.class);

    private RecordMethods() {}

    /** Leaves {@code toString} as it is, which few commands call. */
    static void rewrite(ClassNode owner, MethodNode method) {
        if (method.name.equals("toString")) {
            return;
        }
        method.instructions.clear();
        method.localVariables = null;
        GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, method.desc);
        List<FieldNode> fields = owner.fields.stream()
                .filter(it -> (it.access & Opcodes.ACC_STATIC) == 0)
                .toList();
        if (method.name.equals("equals")) {
            writeEquals(code, Type.getObjectType(owner.name), fields);
        } else {
            writeHashCode(code, Type.getObjectType(owner.name), fields);
        }
        code.returnValue();
    }

    private static void writeEquals(GeneratorAdapter code, Type self, List<FieldNode> fields) {
        Label differs = code.newLabel();
        code.loadArg(0);
        code.instanceOf(self);
        code.ifZCmp(GeneratorAdapter.EQ, differs);
        for (FieldNode field : fields) {
            Type type = Type.getType(field.desc);
            code.loadThis();
            code.getField(self, field.name, type);
            code.loadArg(0);
            code.checkCast(self);
            code.getField(self, field.name, type);
            Class<?> wrapper = WRAPPERS.get(field.desc);
            if (wrapper == null) {
                code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
            } else {
                code.invokeStatic(Type.getType(wrapper), new Method("compare", "(" + field.desc + field.desc + ")I"));
            }
            code.ifZCmp(wrapper == null ? GeneratorAdapter.EQ : GeneratorAdapter.NE, differs);
        }
        code.push(true);
        code.returnValue();
        code.mark(differs);
        code.visitFrame(Opcodes.F_NEW, 0, new Object[0], 0, new Object[0]);
        code.push(false);
    }

    private static void writeHashCode(GeneratorAdapter code, Type self, List<FieldNode> fields) {
        code.push(0);
        for (FieldNode field : fields) {
            code.push(31);
            code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
            code.loadThis();
            code.getField(self, field.name, Type.getType(field.desc));
            Class<?> wrapper = WRAPPERS.get(field.desc);
            if (wrapper == null) {
                code.invokeStatic(OBJECTS, Method.getMethod("int hashCode(Object)"));
            } else {
                code.invokeStatic(Type.getType(wrapper), new Method("hashCode", "(" + field.desc + ")I"));
            }
            code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
        }
    }
}
