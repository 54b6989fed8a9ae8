package dev.kiln.pipeline.inspect;

import dev.kiln.asset.AssetKind;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Places;
import dev.kiln.io.Source;
import dev.kiln.json.JsonText;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.clip.ClipParser;
import dev.kiln.laya.clip.ControllerState;
import dev.kiln.laya.clip.McClip;
import dev.kiln.laya.prefab.PrefabReader;
import dev.kiln.laya.project.LayaProject;
import dev.kiln.pipeline.job.Job;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The facts of a clip or controller of LayaAir 3. Their keys are those of {@code inspect --json}. */
final class ClipFacts {
    private ClipFacts() {}

    /** Throws {@link AssetException}. {@code root} is the project's assets folder, or null to find it. */
    static Map<String, @Nullable Object> of(Job job, Path file, AssetKind kind, @Nullable Path root) {
        Source source = job.inputs().read(file);
        Map<String, @Nullable Object> facts;
        if (kind == AssetKind.LAYA_MC) {
            facts = ofClip(ClipParser.parse(source, job.diagnostics()));
        } else {
            LayaProject project =
                    LayaProject.of(new LayaContext(job.inputs(), job.diagnostics(), new Places(file), null), root);
            facts = JsonText.object(
                    "states",
                    ControllerState.inFile(source, job.diagnostics()).stream()
                            .map(state -> ofState(state, project))
                            .toList());
        }
        facts.put(
                "usedBy",
                PrefabReader.usersOf(file, job.inputs(), root).stream()
                        .map(Path::toString)
                        .toList());
        return facts;
    }

    private static Map<String, @Nullable Object> ofClip(McClip clip) {
        return JsonText.object(
                "duration", (float) clip.duration(),
                "loop", clip.loops(),
                "frameRate", clip.frameRate(),
                "tracks",
                        clip.tracks().stream()
                                .map(track -> JsonText.object(
                                        "node",
                                        String.join("/", track.path()),
                                        "property",
                                        track.property(),
                                        "keys",
                                        track.keys().size()))
                                .toList(),
                "events",
                        clip.events().stream()
                                .map(key -> JsonText.object("name", key.event().name(), "time", key.seconds()))
                                .toList());
    }

    private static Map<String, @Nullable Object> ofState(ControllerState state, LayaProject project) {
        String clip = state.clip().isAbsent()
                ? null
                : project.follow(state.clip(), "clip")
                        .map(Path::toString)
                        .orElse(state.clip().asString());
        return JsonText.object(
                "name",
                state.name(),
                "layer",
                state.layer(),
                "clip",
                clip,
                "loop",
                state.passes(),
                "speed",
                state.speed(),
                "clipStart",
                state.start(),
                "clipEnd",
                state.end(),
                "yoyo",
                state.yoyo());
    }
}
