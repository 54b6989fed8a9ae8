package dev.kiln.renderer.web.compiler;

import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Property;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.ElementModifier;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.Program;
import org.teavm.model.ValueType;
import org.teavm.model.Variable;
import org.teavm.model.instructions.GetFieldInstruction;
import org.teavm.model.instructions.IntegerConstantInstruction;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.model.instructions.StringConstantInstruction;
import org.teavm.model.optimization.ConstantConditionElimination;

/** Edits each class as TeaVM loads it. The pom names this class. */
public final class RuntimeTransformer implements ClassHolderTransformer {
    private static final String RECORD = "java.lang.Record";
    /** Records lose these, a tenth of the size. Only writers compare records by value. */
    private static final Set<String> BY_VALUE = Set.of("equals", "hashCode", "toString");

    private static final Set<String> NAMED_ENUMS = Set.of(Property.class.getName(), ConstraintKind.class.getName());

    private final Map<MethodReference, MethodReference> substitutes = new HashMap<>();

    public RuntimeTransformer() {
        for (Method method : Substitutes.class.getDeclaredMethods()) {
            Substitutes.For original = method.getAnnotation(Substitutes.For.class);
            if (original != null) {
                List<ValueType> types = new ArrayList<>();
                for (Class<?> type : method.getParameterTypes()) {
                    types.add(ValueType.parse(type));
                }
                types.add(ValueType.parse(method.getReturnType()));
                MethodReference substitute = reference(Substitutes.class.getName(), method.getName(), types);
                List<ValueType> own = types.subList(original.isStatic() ? 0 : 1, types.size());
                substitutes.put(reference(original.value(), method.getName(), own), substitute);
            }
        }
    }

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        if (type.getName().startsWith(Substitutes.class.getName())) {
            return;
        }
        boolean isRecord = RECORD.equals(type.getName()) || RECORD.equals(type.getParent());
        for (MethodHolder method : List.copyOf(type.getMethods())) {
            Program program = method.getProgram();
            if (isRecord && BY_VALUE.contains(method.getName()) && (program == null || isGenerated(method))) {
                type.removeMethod(method);
            } else if (program != null) {
                transform(type, method, program);
            }
        }
    }

    private void transform(ClassHolder type, MethodHolder method, Program program) {
        boolean asksDirection = false;
        for (BasicBlock block : program.getBasicBlocks()) {
            for (Instruction instruction : block) {
                if (instruction instanceof InvokeInstruction call && isWritingTest(call.getMethod())) {
                    IntegerConstantInstruction no = new IntegerConstantInstruction();
                    no.setReceiver(call.getReceiver());
                    call.replace(no);
                    asksDirection = true;
                } else if (instruction instanceof InvokeInstruction call) {
                    substitute(call);
                } else if (instruction instanceof StringConstantInstruction text && isUnusedName(type, text)) {
                    text.setConstant("");
                } else if (instruction instanceof GetFieldInstruction get) {
                    nameIfRule(get);
                }
            }
        }
        if (method.getOwnerName().startsWith("dev.kiln.")) {
            JavaArithmetic.keep(program);
        }
        if (asksDirection) {
            new ConstantConditionElimination().optimize(method.getDescriptor(), program);
        }
    }

    /** The name of an enum's constant, unless messages show it. */
    private static boolean isUnusedName(ClassHolder owner, StringConstantInstruction text) {
        return owner.hasModifier(ElementModifier.ENUM)
                && owner.getName().startsWith("dev.kiln.")
                && !NAMED_ENUMS.contains(owner.getName())
                && owner.getField(text.getConstant()) != null;
    }

    /** javac makes them final. */
    private static boolean isGenerated(MethodHolder method) {
        return method.hasModifier(ElementModifier.FINAL);
    }

    /** The codecs serve both directions. The player only reads, so their writing halves are left out. */
    private static boolean isWritingTest(MethodReference method) {
        return method.getClassName().equals("dev.kiln.compact.Coder")
                && method.getName().equals("isWriting");
    }

    /** See {@link Substitutes#id(Rule)}. */
    private static void nameIfRule(GetFieldInstruction get) {
        if (get.getInstance() != null || !get.getFieldType().isObject(Rule.class)) {
            return;
        }
        String constant = get.getField().getFieldName();
        if (Rule.valueOf(constant).defaultSeverity() == Severity.ERROR) {
            StringConstantInstruction name = new StringConstantInstruction();
            name.setConstant(constant);
            name.setReceiver(get.getReceiver());
            get.replace(name);
        } else {
            InvokeInstruction refusal = new InvokeInstruction();
            refusal.setType(InvocationType.SPECIAL);
            refusal.setMethod(new MethodReference(Substitutes.class, "warningsAreNotSupported", Rule.class));
            refusal.setReceiver(get.getReceiver());
            get.replace(refusal);
        }
    }

    private void substitute(InvokeInstruction call) {
        MethodReference substitute = substitutes.get(call.getMethod());
        if (substitute != null) {
            List<Variable> arguments = new ArrayList<>(call.getArguments());
            if (call.getInstance() != null) {
                arguments.add(0, call.getInstance());
            }
            call.setInstance(null);
            call.setType(InvocationType.SPECIAL);
            call.setMethod(substitute);
            call.setArguments(arguments.toArray(Variable[]::new));
        }
    }

    private static MethodReference reference(String owner, String name, List<ValueType> signature) {
        return new MethodReference(owner, name, signature.toArray(ValueType[]::new));
    }
}
