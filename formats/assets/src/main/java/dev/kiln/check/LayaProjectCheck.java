package dev.kiln.check;

import dev.kiln.asset.AssetKind;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.clip.ClipParser;
import dev.kiln.laya.clip.ControllerState;
import dev.kiln.laya.prefab.PrefabReader;
import dev.kiln.laya.project.LayaProject;
import dev.kiln.laya.project.ReferenceCheck;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The checks of one file of a LayaAir 3 project, which also reach the files that are no assets of their own. */
record LayaProjectCheck(Path file, Inputs inputs, @Nullable Path root, Diagnostics diagnostics) {
    /** Does nothing for a {@code .meta} that is not in a project's assets. */
    void checkMeta() {
        if (root != null
                || LayaProject.rootAbove(FileNames.folder(file), inputs).isPresent()) {
            project(diagnostics).checkMeta(file);
        }
    }

    /** For a clip, a controller, or a prefab or scene that has been opened or passed over. */
    void checkReferences(AssetKind kind) {
        Source source = inputs.read(file);
        if (kind == AssetKind.LAYA_MCC) {
            withLostFilesAsErrors(found -> ControllerState.inFile(source, found).stream()
                    .filter(state -> !state.clip().isAbsent())
                    .forEach(state -> project(found).follow(state.clip(), "clip")));
        } else if (kind == AssetKind.LAYA_MC) {
            new ReferenceCheck(project(diagnostics)).checkClip(ClipParser.parse(source, diagnostics));
        } else {
            new ReferenceCheck(project(diagnostics)).checkPrefab(Json.of(source));
        }
    }

    /** For a prefab that was passed over: its tracks and states may be faulty though it draws nothing. */
    void checkBlankPrefab() {
        Diagnostics found = new Diagnostics();
        found.succeeds(() -> PrefabReader.read(inputs.read(file), "", context(found), root));
        found.list().stream()
                .filter(it -> it.rule() != Rule.FORMAT_UNSUPPORTED && it.rule() != Rule.FEATURE_DROPPED)
                .forEach(this::addStrictly);
    }

    /** Readers go on without a prefab, controller or clip that is missing, as the engine does. A check must fail. */
    void withLostFilesAsErrors(Consumer<Diagnostics> work) {
        Diagnostics found = new Diagnostics();
        found.succeeds(() -> work.accept(found));
        found.list().forEach(this::addStrictly);
    }

    private void addStrictly(Diagnostic found) {
        diagnostics.add(found.rule() == Rule.REFERENCE_MISSING ? found.withSeverity(Severity.ERROR) : found);
    }

    private LayaProject project(Diagnostics sink) {
        return LayaProject.of(context(sink), root);
    }

    private LayaContext context(Diagnostics sink) {
        return new LayaContext(inputs, sink, new Places(file), null);
    }
}
