package dev.kiln.cli.desugar;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The class that {@link java.lang.invoke.LambdaMetafactory} would make for one lambda or method reference. */
final class LambdaClass {
    private static final Type OBJECT = Type.getType(Object.class);

    final ClassNode node = new ClassNode();
    private final InvokeDynamicInsnNode site;
    private final Type self;
    private final Type function;
    private final Type[] captured;

    LambdaClass(String name, ClassNode nest, InvokeDynamicInsnNode site) {
        this.site = site;
        self = Type.getObjectType(name);
        function = Type.getReturnType(site.desc);
        captured = Type.getArgumentTypes(site.desc);
        String[] interfaces = {function.getInternalName()};
        node.visit(
                nest.version,
                Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC,
                name,
                null,
                OBJECT.getInternalName(),
                interfaces);
        node.visitNestHost(nest.name);
        nest.visitNestMember(name);
        addConstruction();
        addCall((Type) site.bsmArgs[0], (Handle) site.bsmArgs[1], (Type) site.bsmArgs[2]);
    }

    /** Takes the call site's place. A lambda that captures nothing has one instance. */
    AbstractInsnNode instantiation() {
        return captured.length == 0
                ? new FieldInsnNode(Opcodes.GETSTATIC, node.name, "only", function.getDescriptor())
                : new MethodInsnNode(Opcodes.INVOKESTATIC, node.name, "of", site.desc);
    }

    private GeneratorAdapter method(int access, Method signature) {
        return new GeneratorAdapter(access, signature, null, null, node);
    }

    private void addConstruction() {
        Method signature = new Method("<init>", Type.VOID_TYPE, captured);
        GeneratorAdapter constructor = method(0, signature);
        constructor.loadThis();
        constructor.invokeConstructor(OBJECT, new Method("<init>", "()V"));
        for (int i = 0; i < captured.length; i++) {
            node.visitField(Opcodes.ACC_FINAL, "captured" + i, captured[i].getDescriptor(), null, null);
            constructor.loadThis();
            constructor.loadArg(i);
            constructor.putField(self, "captured" + i, captured[i]);
        }
        constructor.returnValue();

        GeneratorAdapter factory = method(
                Opcodes.ACC_STATIC, captured.length == 0 ? new Method("<clinit>", "()V") : new Method("of", site.desc));
        factory.newInstance(self);
        factory.dup();
        factory.loadArgs();
        factory.invokeConstructor(self, signature);
        if (captured.length == 0) {
            node.visitField(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, "only", function.getDescriptor(), null, null);
            factory.putStatic(self, "only", function);
        }
        factory.returnValue();
    }

    /** The interface declares the {@code erased} types, and this use of it has the {@code actual} ones. */
    private void addCall(Type erased, Handle body, Type actual) {
        GeneratorAdapter call = method(Opcodes.ACC_PUBLIC, new Method(site.name, erased.getDescriptor()));
        Type owner = Type.getObjectType(body.getOwner());
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(body.getDesc())));
        Type result = Type.getReturnType(body.getDesc());
        int opcode = body.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
        switch (body.getTag()) {
            case Opcodes.H_INVOKESTATIC -> opcode = Opcodes.INVOKESTATIC;
            case Opcodes.H_NEWINVOKESPECIAL -> {
                opcode = Opcodes.INVOKESPECIAL;
                result = owner;
                call.newInstance(owner);
                call.dup();
            }
            default -> parameters.add(0, owner);
        }
        for (int i = 0; i < captured.length; i++) {
            call.loadThis();
            call.getField(self, "captured" + i, captured[i]);
        }
        for (int i = 0; i < erased.getArgumentCount(); i++) {
            call.loadArg(i);
            convert(call, erased.getArgumentTypes()[i], actual.getArgumentTypes()[i]);
            convert(call, actual.getArgumentTypes()[i], parameters.get(captured.length + i));
        }
        call.visitMethodInsn(opcode, body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
        convert(call, result, actual.getReturnType());
        call.returnValue();
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
        if (from.equals(to) || to.equals(Type.VOID_TYPE)) {
            return;
        }
        if (from.getSort() < Type.ARRAY && to.getSort() < Type.ARRAY) {
            code.cast(from, to);
        } else if (from.getSort() < Type.ARRAY) {
            code.valueOf(from);
        } else {
            // For a class, this is a cast.
            code.unbox(to);
        }
    }
}
