package dev.kiln.check;

import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.image.AlphaMode;
import dev.kiln.rig.Animation;
import dev.kiln.spine.version.SpineVersion;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a project asks of some files: one block of {@code kiln.json}, or several laid over each other. */
final class Expectations {
    private static final Set<Budget> OF_ATLASES = Set.of(Budget.PAGE_SIZE, Budget.PAGES, Budget.TEXTURE_MEMORY);

    @Nullable
    SpineVersion runtime;

    @Nullable
    AlphaMode alpha;

    @Nullable
    Boolean allowRotation;

    /** An infinite limit lifts that of an earlier block. */
    final Map<Budget, Double> limits = new EnumMap<>(Budget.class);

    final Map<NameKind, Set<String>> required = new EnumMap<>(NameKind.class);

    /** Patterns for the names of the animations that loop. */
    final List<NamePattern> loops = new ArrayList<>();

    /** The names that {@link #loops(Animation)} was asked about. */
    final Set<String> animationsSeen = new LinkedHashSet<>();
    /** Empty for a rule that is silenced. */
    final Map<Rule, Optional<Severity>> severities = new EnumMap<>(Rule.class);

    /** Settings of the later block replace these, and its lists add to them. */
    void overlay(Expectations later) {
        runtime = later.runtime != null ? later.runtime : runtime;
        alpha = later.alpha != null ? later.alpha : alpha;
        allowRotation = later.allowRotation != null ? later.allowRotation : allowRotation;
        limits.putAll(later.limits);
        later.required.forEach(this::require);
        loops.addAll(later.loops);
        severities.putAll(later.severities);
    }

    void require(NameKind kind, Collection<String> names) {
        required.computeIfAbsent(kind, unused -> new LinkedHashSet<>()).addAll(names);
    }

    @Nullable
    Double limit(Budget budget) {
        Double limit = limits.get(budget);
        return limit == null || limit.isInfinite() ? null : limit;
    }

    boolean concernsAtlases() {
        return alpha != null
                || allowRotation != null
                || limits.keySet().stream().anyMatch(OF_ATLASES::contains);
    }

    boolean concernsAnimation() {
        return !required.isEmpty()
                || !loops.isEmpty()
                || limits.keySet().stream().anyMatch(it -> it != Budget.FILE_SIZE && !OF_ATLASES.contains(it));
    }

    boolean loops(Animation animation) {
        animationsSeen.add(animation.name());
        return loops.stream().anyMatch(pattern -> pattern.matches(animation.name()));
    }

    /** The diagnostic with the project's severity; empty if it is silenced. */
    Optional<Diagnostic> judge(Diagnostic diagnostic) {
        // Kiln can read a file that its own runtime cannot, so the reader only warns of what fails a validation.
        boolean breaksGame = diagnostic.rule() == Rule.VERSION_MISMATCH;
        return severities
                .getOrDefault(diagnostic.rule(), Optional.of(breaksGame ? Severity.ERROR : diagnostic.severity()))
                .map(diagnostic::withSeverity);
    }
}
