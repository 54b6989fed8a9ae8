package dev.kiln.diff;

import dev.kiln.Internal;
import dev.kiln.compare.AttachmentComparison;
import dev.kiln.diagnostic.Words;
import dev.kiln.io.Decimals;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Color;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Vertices;
import dev.kiln.text.Escapes;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Everything that a rig means, part by part and by name. */
@Internal
public final class RigOutline {
    private static final double UV_SLACK = 1e-4;

    final RigNames names;
    final Map<PartName, PartTraits> parts = new LinkedHashMap<>();

    RigOutline(Rig rig, Map<PartName, PartName> renames) {

        names = new RigNames(rig, renames);
        for (int index = 0; index < rig.bones().size(); index++) {
            Bone bone = rig.bones().get(index);
            add(names.bones.get(index), bone.name(), bone)
                    .put("parent", link(names.bones, bone.parent()))
                    .components("", bone);
        }
        for (int index = 0; index < rig.slots().size(); index++) {
            addSlot(index, rig.slots().get(index));
        }
        for (int index = 0; index < rig.constraints().size(); index++) {
            Constraint constraint = rig.constraints().get(index);
            addConstraint(add(names.constraints.get(index), constraint.name(), constraint), constraint);
        }
        for (int index = 0; index < rig.skins().size(); index++) {
            addSkin(index, rig.skins().get(index));
        }
        if (rig.skin(Skin.DEFAULT).isEmpty()) {
            // A file may leave out an empty default skin.
            addSkin(new PartName(PartKind.SKIN, Skin.DEFAULT), new Skin(Skin.DEFAULT, List.of()));
        }
        for (int index = 0; index < rig.events().size(); index++) {
            Event event = rig.events().get(index);
            AnimationTraits.payload(event, new Event(""))
                    .forEach(add(names.events.get(index), event.name(), event)::put);
        }
        for (int index = 0; index < rig.animations().size(); index++) {
            Animation animation = rig.animations().get(index);
            new AnimationTraits(names, add(names.animations.get(index), animation.name(), animation)).add(animation);
        }
    }

    /** As text for a line-based diff: a heading for each part, and its values below. Defaults are left out. */
    public static String text(Rig rig) {
        Comparator<PartTraits> byName = Comparator.comparing(part -> hasOrder(part) ? "" : part.name.describe());
        StringBuilder text = new StringBuilder();
        new RigOutline(rig, Map.of())
                .parts.values().stream()
                        .filter(part -> !part.name.isKey())
                        .sorted(Comparator.<PartTraits, PartKind>comparing(part -> part.name.kind())
                                .reversed()
                                .thenComparing(byName))
                        .forEach(part -> append(part, text));
        return text.toString();
    }

    private static boolean hasOrder(PartTraits part) {
        return part.name.kind() == PartKind.SLOT || part.name.kind() == PartKind.CONSTRAINT;
    }

    private static void append(PartTraits part, StringBuilder text) {
        text.append(Escapes.printable(part.name.describe())).append('\n');
        Stream<Map.Entry<PartTraits.Label, Trait>> traits = part.traits.entrySet().stream()
                .sorted(Comparator.comparing((Map.Entry<PartTraits.Label, Trait> it) -> {
                            PartName target = it.getKey().target();
                            return target == null ? "" : target.describe();
                        })
                        .thenComparing(it -> it.getKey().property()));
        traits.forEach(trait -> {
            for (String line : trait.getValue().lines(name -> Words.quoted(name.shown()))) {
                text.append("  ")
                        .append(Escapes.printable(trait.getKey().describe() + ": " + line))
                        .append('\n');
            }
        });
    }

    private PartTraits add(PartName name, String ownName, Object source) {
        return parts.computeIfAbsent(name, unused -> new PartTraits(name, ownName, source));
    }

    private static Trait link(List<PartName> all, int index) {
        return new Trait.Link(index < 0 ? null : all.get(index));
    }

    private static Trait links(Ints indexes, List<PartName> all, boolean ordered) {
        return new Trait.Defaulted(new Trait.Links(RigNames.at(indexes, all), ordered), indexes.isEmpty());
    }

    private void addSlot(int index, Slot slot) {
        Color dark = slot.dark();
        add(names.slots.get(index), slot.name(), slot)
                .put("bone", link(names.bones, slot.bone()))
                .put("attachment", new Trait.Link(names.keyOrNone(index, slot.attachment())))
                .color("colour", slot.color())
                .word("dark colour", dark == null ? "none" : HexFormat.of().toHexDigits(dark.toRgba()), "none")
                .components("", slot);
    }

    private void addConstraint(PartTraits part, Constraint constraint) {
        part.word("type", ConstraintKind.of(constraint).key(), "").components("", constraint);
        if (constraint instanceof Constraint.Ik ik) {
            part.put("bones", links(ik.bones(), names.bones, true)).put("target", link(names.bones, ik.target()));
            part.flag("bend positive", ik.flags().bendPositive() && bends(ik));
        } else if (constraint instanceof Constraint.Transform transform) {
            addTransform(
                    part, transform, transform.bones(), transform.source(), transform.offsets(), transform.mixes());
        } else if (constraint instanceof Constraint.Mapping mapping) {
            addTransform(part, mapping, mapping.bones(), mapping.source(), mapping.offsets(), mapping.mixes());
            for (Constraint.Mapping.From from : mapping.properties()) {
                String prefix = "from " + PartTraits.words(from.part()) + " ";
                part.components(prefix, from);
                from.targets().forEach(to -> part.components(prefix + "to " + PartTraits.words(to.part()) + " ", to));
            }
        } else if (constraint instanceof Constraint.FollowPath path) {
            part.put("bones", links(path.bones(), names.bones, true)).put("slot", link(names.slots, path.slot()));
        } else if (constraint instanceof Constraint.Physics physics) {
            part.put("bone", link(names.bones, physics.bone())).word("fps", Integer.toString(physics.fps()), "");
            for (Constraint.Physics.Setting setting : Constraint.Physics.Setting.values()) {
                part.number(Words.id(setting), physics.settings().get(setting.ordinal()), 0, Trait.RATIO_SLACK);
                part.flag("global " + Words.id(setting), (physics.globalSettings() >> setting.ordinal() & 1) != 0);
            }
        } else if (constraint instanceof Constraint.Slider slider) {
            part.put("animation", link(names.animations, slider.animation()));
            Constraint.Slider.Driver driver = slider.driver();
            if (driver != null) {
                part.put("driver", link(names.bones, driver.bone())).components("driver ", driver);
            }
        }
    }

    /** A single bone has no joint, and exports differ in what they say of its bend. */
    static boolean bends(Constraint constraint) {
        return constraint instanceof Constraint.Ik ik && ik.bones().size() > 1;
    }

    /** The mix of a part that a mapping does not drive has no effect, and exports differ in what they write for it. */
    static boolean usesMix(Constraint constraint, Constraint.Part part) {
        return !(constraint instanceof Constraint.Mapping mapping)
                || mapping.properties().stream()
                        .flatMap(from -> from.targets().stream())
                        .anyMatch(to -> to.part() == part);
    }

    private void addTransform(
            PartTraits part, Constraint constraint, Ints bones, int source, Floats offsets, Floats mixes) {
        part.put("bones", links(bones, names.bones, true)).put("source", link(names.bones, source));
        for (Constraint.Part each : Constraint.Part.values()) {
            boolean scale = each == Constraint.Part.SCALE_X || each == Constraint.Part.SCALE_Y;
            part.number(
                    "offset " + PartTraits.words(each),
                    offsets.get(each.ordinal()),
                    0,
                    scale ? Trait.RATIO_SLACK : Trait.LENGTH_SLACK);
            part.number(
                    "mix " + PartTraits.words(each),
                    usesMix(constraint, each) ? mixes.get(each.ordinal()) : 0,
                    0,
                    Trait.RATIO_SLACK);
        }
    }

    private void addSkin(PartName name, Skin skin) {
        add(name, skin.name(), skin)
                .put("bones", links(skin.bones(), names.bones, false))
                .put("constraints", links(skin.constraints(), names.constraints, false));
    }

    private void addSkin(int index, Skin skin) {
        addSkin(names.skins.get(index), skin);
        for (int at = 0; at < skin.entries().size(); at++) {
            Skin.Entry entry = skin.entries().get(at);
            add(names.key(entry.slot(), entry.key()), entry.key(), entry.attachment());
            addAttachment(add(names.entry(new AttachmentRef(index, at)), entry.key(), entry.attachment()), entry);
        }
    }

    private void addAttachment(PartTraits part, Skin.Entry entry) {
        Attachment attachment = entry.attachment();
        boolean linked = attachment instanceof Attachment.LinkedMesh;
        part.word("type", linked ? "linked mesh" : AttachmentComparison.typeOf(attachment), "")
                .components("", attachment);
        boolean plainName = attachment.name().equals(entry.key());
        if (attachment instanceof Attachment.Textured textured) {
            addPicture(part, textured.picture(), entry.key());
            plainName |= attachment.name().equals(textured.picture().path());
        }
        part.put("name", new Trait.Defaulted(new Trait.Word(Words.quoted(attachment.name())), plainName));
        if (attachment instanceof Attachment.Shaped shaped) {
            addVertices(part, shaped.vertices());
        }
        if (attachment instanceof Attachment.Mesh mesh) {
            part.put("texture coordinates", new Trait.Numbers(mesh.uvs(), UV_SLACK));
            part.put("triangles", wholeNumbers(mesh.triangles()));
        } else if (attachment instanceof Attachment.LinkedMesh link) {
            part.put("source", new Trait.Link(names.entry(link.source())));
        } else if (attachment instanceof Attachment.Clipping mask) {
            part.put("end slot", link(names.slots, mask.endSlot()));
        } else if (attachment instanceof Attachment.Spline path && !path.constantSpeed()) {
            part.put("lengths", new Trait.Numbers(path.lengths(), Trait.LENGTH_SLACK));
        }
    }

    private void addPicture(PartTraits part, Picture picture, String key) {
        Trait region = new Trait.Link(names.of(PartKind.REGION, picture.path()));
        Picture.Sequence frames = picture.sequence();
        String sequence = frames == null
                ? "none"
                : Decimals.count(frames.count(), "frame") + " from "
                        + picture.regionName(0).substring(picture.path().length()) + ", showing frame "
                        + frames.setupFrame();
        part.put("region", new Trait.Defaulted(region, picture.path().equals(key)))
                .color("colour", picture.color())
                .word("sequence", sequence, "none");
    }

    private void addVertices(PartTraits part, Vertices vertices) {
        part.word("vertex count", Integer.toString(vertices.count()), "");
        part.put("vertices", new Trait.Numbers(vertices.positions(), Trait.LENGTH_SLACK));
        if (vertices.isWeighted()) {
            part.put(
                    "weights",
                    new Trait.Row(List.of(
                            wholeNumbers(vertices.influenceCounts()),
                            new Trait.Links(RigNames.at(vertices.bones(), names.bones), true),
                            new Trait.Numbers(vertices.weights(), Trait.RATIO_SLACK))));
        }
    }

    private static Trait wholeNumbers(Ints numbers) {
        float[] values = new float[numbers.size()];
        for (int at = 0; at < values.length; at++) {
            values[at] = (float) numbers.get(at);
        }
        return new Trait.Numbers(Floats.of(values), 0);
    }
}
