package dev.kiln.bake;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Rule;
import java.util.function.UnaryOperator;

/**
 * One thing that a target cannot hold: a row of its table.
 *
 * @param noun what the names are of, such as "slot"
 * @param problem words the problem around a phrase such as {@code the slots "a", "b"}
 */
@Internal
public record Loss(Rule rule, String noun, UnaryOperator<String> problem, String remedy) {
    /** The result would look wrong. An error. */
    public static Loss visible(String noun, UnaryOperator<String> problem, String remedy) {
        return new Loss(Rule.VISIBLE_LOSS, noun, problem, remedy);
    }

    /** An approximation, or something that is not drawn. A warning. */
    public static Loss minor(String noun, UnaryOperator<String> problem, String remedy) {
        return new Loss(Rule.FEATURE_DROPPED, noun, problem, remedy);
    }

    /** The warning for parts that have the feature and never show it. */
    Loss unseen() {
        return minor(noun, problem, "It does not show in any pose that was converted.");
    }
}
