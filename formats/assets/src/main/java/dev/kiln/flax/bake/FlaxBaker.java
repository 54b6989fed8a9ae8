package dev.kiln.flax.bake;

import dev.kiln.atlas.Textures;
import dev.kiln.bake.Losses;
import dev.kiln.bake.PagePatch;
import dev.kiln.bake.TextureSheets;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Words;
import dev.kiln.flax.bake.MeshRun.MaterialKey;
import dev.kiln.flax.character.SourceNames;
import dev.kiln.flax.container.AssetType;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.container.FlaxContainer;
import dev.kiln.flax.container.Guid;
import dev.kiln.flax.content.AnimationClip;
import dev.kiln.flax.content.AnimationGraph;
import dev.kiln.flax.content.ClipCodec;
import dev.kiln.flax.content.Keyframes;
import dev.kiln.flax.content.Material;
import dev.kiln.flax.content.ModelWriter;
import dev.kiln.flax.content.SkinnedModel;
import dev.kiln.flax.content.Surface;
import dev.kiln.flax.content.SurfaceWriter;
import dev.kiln.flax.content.TextureCodec;
import dev.kiln.geometry.Affine;
import dev.kiln.image.Pixels;
import dev.kiln.io.Source;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The steps from a rig to a {@link FlaxCharacter}: record, plan, write, and measure what was written. */
final class FlaxBaker {
    private static final float DEFAULT_FPS = 30;

    /** In units. Single precision cannot promise less. */
    private static final double LEAST_TOLERANCE = 1e-3;

    /** Planning aims this far below the tolerance, to leave room for the engine's rounding. */
    private static final double AIM = 0.96;

    /** The share of the tolerance that is left for motion between samples. */
    private static final double BETWEEN_SAMPLES = 0.25;

    private static final float MIN_SCREEN_SIZE = 0;
    private static final int NO_SHADOWS = 0;

    private final Rig rig;
    private final Places places;
    private final FlaxSettings settings;
    private final Diagnostics diagnostics;
    private final Losses losses;
    private final CharacterFiles folder;
    private final double tolerance;
    private final float fps;
    private final PoseRecorder recorder;
    private final PoseRecording recording;
    private final CharacterPlan plan;

    FlaxBaker(Rig rig, Textures textures, Places places, FlaxSettings settings, Diagnostics diagnostics) {
        this.rig = rig;
        this.places = places;
        this.settings = settings;
        this.diagnostics = diagnostics;
        Location where = Location.of(places.file());
        losses = new Losses(rig, places, diagnostics);
        folder = new CharacterFiles(settings);
        tolerance = Math.max(settings.tolerance(), LEAST_TOLERANCE);
        float wanted = settings.fps() > 0 ? (float) settings.fps() : ownRate(rig);
        boolean hasEvents = settings.eventReceiver() != null
                && rig.animations().stream().anyMatch(it -> !it.events().isEmpty());
        fps = hasEvents ? EventTracks.suitableRate(wanted) : wanted;
        recorder = new PoseRecorder(rig, textures, settings.skins(), where);
        recording = recorder.record(fps, BETWEEN_SAMPLES * tolerance);
        losses.addSlots(FlaxLosses.OF_SLOTS, recorder.visibility());
        FlaxLosses.addOfRig(losses, rig, settings);
        plan = CharacterPlan.of(rig, textures, recording, AIM * tolerance, settings.modelVersion(), losses, where);
    }

    private static float ownRate(Rig rig) {
        return rig.animations().stream()
                .map(it -> it.isFrameBased() ? it.frameRate() : DEFAULT_FPS)
                .reduce(Math::max)
                .orElse(DEFAULT_FPS);
    }

    FlaxCharacter bake() {
        BakedSkeleton skeleton = plan.skeleton();
        TextureSheets sheets = plan.sheets();
        BakeVerifier verifier = new BakeVerifier(recording, plan.layers(), addModel(), tolerance);
        long keys = 0;
        for (PoseRecording.ClipSamples clipSamples : recording.clips()) {
            AnimationClip clip = clip(clipSamples, skeleton);
            keys += clip.keyframeCount();
            verifier.measure(
                    clipSamples,
                    folder.add(roleOf(clipSamples.animation()), AssetType.ANIMATION, ClipCodec.write(clip)),
                    recorder);
        }
        losses.report();
        verifier.report(rig, places, diagnostics);
        addGraph();
        for (int sheet = 0; sheet < sheets.count(); sheet++) {
            Pixels pixels = sheets.paint(sheet);
            folder.add(numbered("texture", sheet), id -> TextureCodec.write(id, pixels, settings.colorSpace(), null));
        }
        return new FlaxCharacter(
                folder.files(),
                plan.modelVersion(),
                skeleton.boneCount(),
                skeleton.looseVertices(),
                keys,
                verifier.worst());
    }

    private Source addModel() {
        int version = plan.modelVersion();
        List<SourceNames.LayerLabel> layerLabels = new ArrayList<>();
        List<MeshRun> runs = buildMeshes(layerLabels);

        List<SkinnedModel.MaterialSlot> slots =
                runs.stream().map(run -> addMaterial(run.material)).toList();
        SkinnedModel model = new SkinnedModel(
                version,
                MIN_SCREEN_SIZE,
                slots,
                List.of(new SkinnedModel.Lod(
                        1,
                        runs.stream().map(run -> run.header(runs.indexOf(run))).toList())),
                plan.skeleton().modelNodes(),
                plan.skeleton().modelBones(),
                List.of(),
                List.of(runs.stream().map(MeshRun::finish).toList()));
        SourceNames labels = new SourceNames(
                settings.skins().stream()
                        .map(Skin::name)
                        .filter(name -> !name.equals(Skin.DEFAULT))
                        .distinct()
                        .toList(),
                rig.animations().stream()
                        .map(it -> new SourceNames.ClipLabel(
                                it.name(), folder.idOf(roleOf(it)).toString()))
                        .toList(),
                layerLabels);
        String type = AssetType.SKINNED_MODEL.typeName();
        return folder.add(
                "model",
                id -> FlaxContainer.of(
                        id, type, version, ByteSlice.EMPTY, labels.toMetadata(), ModelWriter.write(model)));
    }

    /**
     * One mesh for each material, since the engine may swap two meshes from run to run. Adds a label for each layer to
     * {@code labels}.
     */
    private List<MeshRun> buildMeshes(List<SourceNames.LayerLabel> labels) {
        List<DepthLayer> layers = plan.layers();
        BakedSkeleton skeleton = plan.skeleton();
        TextureSheets sheets = plan.sheets();
        Map<MaterialKey, Integer> runIndexes = new HashMap<>();
        List<MeshRun> runs = new ArrayList<>();
        List<Integer> breaks = new ArrayList<>();
        for (int index = 0; index < layers.size(); index++) {
            AttachmentMesh mesh = layers.get(index).mesh();
            Slot slot = rig.slots().get(mesh.slot());
            Optional<PagePatch> patch = plan.patches().get(index);
            MaterialKey material =
                    new MaterialKey(patch.map(sheets::sheetOf).orElse(0), Material.nearest(slot.blend()));
            int runIndex = runIndexes.computeIfAbsent(material, key -> runs.size());
            if (runIndex == runs.size()) {
                breaks.add(mesh.slot());
                runs.add(new MeshRun(material, plan.modelVersion(), skeleton.boneCount()));
            }
            MeshRun run = runs.get(runIndex);
            labels.add(new SourceNames.LayerLabel(
                    slot.name(), mesh.name(), runIndex, run.vertexCount(), mesh.vertexCount()));
            run.add(mesh, skeleton.verticesOf(index), patch.map(sheets::toSheet).orElse(Affine.IDENTITY));
            layers.get(index).shown().stream()
                    .forEach(sample -> run.cover(recording.pose(sample).verticesOf(mesh)));
        }
        FlaxLosses.addMeshBreaks(losses, breaks.subList(1, breaks.size()));
        return List.copyOf(runs);
    }

    private SkinnedModel.MaterialSlot addMaterial(MaterialKey material) {
        boolean textured = plan.sheets().count() > 0;
        String blend = material.blend() == Blend.NORMAL ? "" : "-" + Words.id(material.blend());
        String role = numbered("material", material.sheet()) + blend;
        if (textured) {
            folder.add(
                    role,
                    new Material(folder.idOf(numbered("texture", material.sheet())), material.blend())::toContainer);
        }
        return new SkinnedModel.MaterialSlot(textured ? folder.idOf(role) : Guid.NONE, NO_SHADOWS, role);
    }

    private AnimationClip clip(PoseRecording.ClipSamples clipSamples, BakedSkeleton skeleton) {
        double allowed = (clipSamples.animation().isFrameBased() ? AIM : AIM - BETWEEN_SAMPLES) * tolerance;
        List<AnimationClip.Channel> channels = skeleton.nodes().stream()
                .map(node -> node.channel(recording, clipSamples, allowed))
                .filter(channel -> !channel.curves().stream().allMatch(Keyframes::isEmpty))
                .toList();
        float duration = recording.frame(clipSamples.end() - 1);
        List<AnimationClip.EventTrack> events = List.of();
        EventReceiver receiver = settings.eventReceiver();
        if (receiver != null && !clipSamples.animation().events().isEmpty()) {
            events = EventTracks.of(clipSamples.animation(), receiver, fps, duration);
        }
        int header = events.isEmpty() ? AnimationClip.FIRST_HEADER : AnimationClip.HEADER_WITH_EVENTS;
        return new AnimationClip(header, duration, fps, 0, "", channels, events, List.of());
    }

    private void addGraph() {
        Guid played = rig.animation("idle")
                .or(() -> rig.animations().stream().max(Comparator.comparing(it -> it.duration() > 0)))
                .map(animation -> folder.idOf(roleOf(animation)))
                .orElse(null);
        Surface surface = AnimationGraph.playing(folder.idOf("model"), played).surface();
        folder.add("graph", AssetType.ANIMATION_GRAPH, SurfaceWriter.write(surface));
    }

    private static String roleOf(Animation animation) {
        return "anim-" + animation.name();
    }

    private static String numbered(String role, int sheet) {
        return sheet == 0 ? role : role + (sheet + 1);
    }
}
