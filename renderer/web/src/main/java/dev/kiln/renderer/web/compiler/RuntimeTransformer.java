package dev.kiln.renderer.web.compiler;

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
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.Program;
import org.teavm.model.ValueType;
import org.teavm.model.Variable;
import org.teavm.model.instructions.BinaryInstruction;
import org.teavm.model.instructions.BinaryOperation;
import org.teavm.model.instructions.CastNumberInstruction;
import org.teavm.model.instructions.IntegerConstantInstruction;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.model.instructions.NumericOperandType;
import org.teavm.model.optimization.ConstantConditionElimination;

/** Edits each class as TeaVM loads it. The pom names this class. */
public final class RuntimeTransformer implements ClassHolderTransformer {
    private static final MethodReference ROUND =
            new MethodReference(Substitutes.class, "toFloat", float.class, float.class);
    private static final Set<BinaryOperation> INEXACT =
            Set.of(BinaryOperation.ADD, BinaryOperation.SUBTRACT, BinaryOperation.MULTIPLY, BinaryOperation.DIVIDE);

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
        if (type.getName().equals(Substitutes.class.getName())) {
            return;
        }
        for (MethodHolder method : List.copyOf(type.getMethods())) {
            Program program = method.getProgram();
            if (program == null) {
                continue;
            }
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
                    } else if (type.getName().startsWith("dev.kiln.")) {
                        roundIfFloat(instruction, program);
                    }
                }
            }
            if (asksDirection) {
                new ConstantConditionElimination().optimize(method.getDescriptor(), program);
            }
        }
    }

    /** The codecs serve both directions. The player only reads, so their writing halves are left out. */
    private static boolean isWritingTest(MethodReference method) {
        return method.getClassName().equals("dev.kiln.compact.Coder")
                && method.getName().equals("isWriting");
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

    /** TeaVM keeps floats in doubles. Decoding and key times need each result rounded as Java rounds it. */
    private static void roundIfFloat(Instruction instruction, Program program) {
        InvokeInstruction round = new InvokeInstruction();
        if (instruction instanceof CastNumberInstruction cast && cast.getTargetType() == NumericOperandType.FLOAT) {
            round.setReceiver(cast.getReceiver());
            cast.setReceiver(program.createVariable());
            round.setArguments(cast.getReceiver());
        } else if (instruction instanceof BinaryInstruction binary
                && binary.getOperandType() == NumericOperandType.FLOAT
                && INEXACT.contains(binary.getOperation())) {
            round.setReceiver(binary.getReceiver());
            binary.setReceiver(program.createVariable());
            round.setArguments(binary.getReceiver());
        } else {
            return;
        }
        round.setType(InvocationType.SPECIAL);
        round.setMethod(ROUND);
        instruction.insertNext(round);
    }

    private static MethodReference reference(String owner, String name, List<ValueType> signature) {
        return new MethodReference(owner, name, signature.toArray(ValueType[]::new));
    }
}
