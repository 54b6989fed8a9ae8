package dev.kiln.renderer.web.compiler;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.teavm.model.BasicBlock;
import org.teavm.model.Instruction;
import org.teavm.model.MethodReference;
import org.teavm.model.Program;
import org.teavm.model.Variable;
import org.teavm.model.instructions.ArrayElementType;
import org.teavm.model.instructions.AssignInstruction;
import org.teavm.model.instructions.BinaryInstruction;
import org.teavm.model.instructions.BinaryOperation;
import org.teavm.model.instructions.CastNumberInstruction;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.model.instructions.NegateInstruction;
import org.teavm.model.instructions.NumericOperandType;
import org.teavm.model.instructions.PutElementInstruction;
import org.teavm.model.util.UsageExtractor;

/** Makes a method's floats and doubles come out in JavaScript as they do in Java. */
final class JavaArithmetic {
    private static final MethodReference ROUND =
            new MethodReference(Substitutes.class, "toFloat", float.class, float.class);
    private static final Set<BinaryOperation> INEXACT =
            Set.of(BinaryOperation.ADD, BinaryOperation.SUBTRACT, BinaryOperation.MULTIPLY, BinaryOperation.DIVIDE);

    private final Program program;
    /** Results that only go into a float array, which rounds them itself. */
    private final Set<Variable> storedOnly = new HashSet<>();
    // The results that TeaVM may write in place, as a sum or as a product.
    private final Set<Variable> sums = new HashSet<>();
    private final Set<Variable> products = new HashSet<>();

    private JavaArithmetic(Program program) {
        this.program = program;
    }

    static void keep(Program program) {
        JavaArithmetic arithmetic = new JavaArithmetic(program);
        arithmetic.findStoredOnly();
        for (BasicBlock block : program.getBasicBlocks()) {
            for (Instruction instruction : block) {
                arithmetic.edit(instruction);
            }
        }
    }

    private void findStoredOnly() {
        Set<Variable> usedOtherwise = new HashSet<>();
        UsageExtractor usages = new UsageExtractor();
        for (BasicBlock block : program.getBasicBlocks()) {
            block.getPhis().forEach(phi -> phi.getIncomings().forEach(it -> usedOtherwise.add(it.getValue())));
            for (Instruction instruction : block) {
                if (instruction instanceof PutElementInstruction put && put.getType() == ArrayElementType.FLOAT) {
                    storedOnly.add(put.getValue());
                } else {
                    instruction.acceptVisitor(usages);
                    usedOtherwise.addAll(List.of(usages.getUsedVariables()));
                }
            }
        }
        storedOnly.removeAll(usedOtherwise);
    }

    private void edit(Instruction instruction) {
        if (instruction instanceof CastNumberInstruction cast && cast.getTargetType() == NumericOperandType.FLOAT) {
            cast.setReceiver(roundAfter(cast, cast.getReceiver()));
        } else if (instruction instanceof InvokeInstruction call && call.getReceiver() != null) {
            sums.add(call.getReceiver());
            products.add(call.getReceiver());
        } else if (instruction instanceof AssignInstruction copy) {
            for (Set<Variable> results : List.of(sums, products)) {
                if (results.contains(copy.getAssignee())) {
                    results.add(copy.getReceiver());
                }
            }
        } else if (instruction instanceof BinaryInstruction binary) {
            if (binary.getOperandType() == NumericOperandType.FLOAT && INEXACT.contains(binary.getOperation())) {
                binary.setReceiver(roundAfter(binary, binary.getReceiver()));
            } else if (binary.getOperandType() == NumericOperandType.DOUBLE) {
                groupSecondOperand(binary);
            }
        }
    }

    /** TeaVM keeps floats in doubles. Returns the variable for the result before it is rounded. */
    private Variable roundAfter(Instruction instruction, Variable rounded) {
        if (storedOnly.contains(rounded)) {
            return rounded;
        }
        Variable exact = program.createVariable();
        InvokeInstruction round = new InvokeInstruction();
        round.setType(InvocationType.SPECIAL);
        round.setMethod(ROUND);
        round.setArguments(exact);
        round.setReceiver(rounded);
        instruction.insertNext(round);
        return exact;
    }

    /**
     * TeaVM 0.16 drops the brackets of a + (b - c), a * (b / c) and a % (b * c), but keeps them after a minus sign. A
     * divisor's sign changes no remainder. The others get two, which {@link RuntimeMinifier} takes out again. They
     * cannot be put on every operand: TeaVM loses a constant that is negated twice.
     */
    private void groupSecondOperand(BinaryInstruction binary) {
        BinaryOperation operation = binary.getOperation();
        int signs =
                switch (operation) {
                    case ADD -> sums.contains(binary.getSecondOperand()) ? 2 : 0;
                    case MULTIPLY -> products.contains(binary.getSecondOperand()) ? 2 : 0;
                    case MODULO -> 1;
                    default -> 0;
                };
        for (int sign = 0; sign < signs; sign++) {
            NegateInstruction negation = new NegateInstruction(NumericOperandType.DOUBLE);
            negation.setOperand(binary.getSecondOperand());
            negation.setReceiver(program.createVariable());
            binary.insertPrevious(negation);
            binary.setSecondOperand(negation.getReceiver());
        }
        boolean isSum = operation == BinaryOperation.ADD || operation == BinaryOperation.SUBTRACT;
        (isSum ? sums : products).add(binary.getReceiver());
    }
}
