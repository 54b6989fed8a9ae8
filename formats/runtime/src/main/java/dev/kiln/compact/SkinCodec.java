package dev.kiln.compact;

import dev.kiln.rig.Attachment;
import dev.kiln.rig.Attachment.BoundingBox;
import dev.kiln.rig.Attachment.Clipping;
import dev.kiln.rig.Attachment.LinkedMesh;
import dev.kiln.rig.Attachment.Mesh;
import dev.kiln.rig.Attachment.Point;
import dev.kiln.rig.Attachment.Quad;
import dev.kiln.rig.Attachment.Spline;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Vertices;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Codes skins and their attachments. */
final class SkinCodec extends Codec {
    private static final Picture NO_PICTURE = new Picture("");
    private static final Vertices NO_VERTICES = Vertices.plain(Floats.EMPTY);
    private static final Quad NO_QUAD = new Quad("", NO_PICTURE, 0, 0, 0, 1, 1, 0, 0);
    private static final Skin.Entry BLANK = new Skin.Entry(0, "", NO_QUAD);

    /** One of each kind, in the order of their numbers. */
    private static final List<Attachment> KINDS = List.of(
            NO_QUAD,
            new Mesh("", NO_PICTURE, NO_VERTICES, Floats.EMPTY, Ints.EMPTY, 0),
            new LinkedMesh("", NO_PICTURE, new AttachmentRef(0, 0), false),
            new BoundingBox("", NO_VERTICES),
            new Spline("", NO_VERTICES, Floats.EMPTY, false, false),
            new Point("", 0, 0, 0),
            new Clipping("", NO_VERTICES, 0, false, false));

    private final SlotKeys keys;
    private final SymbolContext count = coder.field();
    private final SymbolContexts slotSteps = new SymbolContexts(coder, 2);
    private final SymbolContexts kinds = new SymbolContexts(coder, KINDS.size());
    private final NameCodec name;
    private final NameCodec path;
    private final ColorCodec color = new ColorCodec(coder);
    private final SymbolContext hasSequence = coder.field();
    private final SymbolContext quadIsRepeat = coder.field();
    private final DecimalFloat x = new DecimalFloat(coder, 0);
    private final DecimalFloat y = new DecimalFloat(coder, 0);
    private final DecimalFloat rotation = new DecimalFloat(coder, 0);
    private final DecimalFloat scale = new DecimalFloat(coder, 1);
    private final DecimalFloat size = new DecimalFloat(coder, 0);
    private final SymbolContext linkSkin = coder.field();
    private final SymbolContext linkEntry = coder.field();
    private final SymbolContext flag = coder.field();
    private final SymbolContext number = coder.field();
    private final IndexListCodec members = new IndexListCodec(coder);
    private final GeometryCodec geometry = new GeometryCodec(coder);

    /** By slot and the place of the key there, the latest attachment. It predicts the next skin's. */
    private final IntPairMap<Attachment> latest = new IntPairMap<>();

    private Quad latestQuad = NO_QUAD;
    private AttachmentRef latestLink = new AttachmentRef(0, 0);
    private int slot;
    private int slotStep;
    private int kind;

    SkinCodec(Coder coder, NameCodec.Pool names, SlotKeys keys) {
        super(coder);
        this.keys = keys;
        this.name = names.name();
        this.path = names.name();
    }

    /** The name is not coded: it is in the file's contents. */
    Skin code(Skin given) {
        slot = -1;
        return new Skin(
                given.name(),
                count.list(given.entries(), BLANK, this::entry),
                members.code(given.bones()),
                members.code(given.constraints()));
    }

    private Skin.Entry entry(Skin.Entry given) {
        int before = slot;
        slot = slotSteps.at(slotStep).near(given.slot(), before + slotStep);
        slotStep = slot == before ? 0 : 1;
        String key = keys.code(slot, given.key(), slot != before, false);
        if (key == null) {
            throw coder.malformed("a skin entry with no key");
        }
        int place = keys.latest(slot);
        kind = kinds.at(kind).kind(given.attachment(), KINDS);
        Attachment source = coder.isWriting() ? given.attachment() : KINDS.get(kind);
        coder.reserve(4, Coder.RECORD_BYTES);
        Attachment attachment = attachment(source, name.code(source.name(), key), latest.get(slot, place));
        latest.put(slot, place, attachment);
        return new Skin.Entry(slot, key, attachment);
    }

    private Attachment attachment(Attachment given, String label, @Nullable Attachment earlier) {
        if (given instanceof Quad quad) {
            latestQuad = quad(quad, label, earlier instanceof Quad like ? like : latestQuad);
            return latestQuad;
        } else if (given instanceof Mesh mesh) {
            return geometry.mesh(mesh, label, picture(mesh.picture(), label));
        } else if (given instanceof LinkedMesh link) {
            Picture picture = picture(link.picture(), label);
            AttachmentRef like = earlier instanceof LinkedMesh other ? other.source() : latestLink;
            latestLink = new AttachmentRef(
                    linkSkin.near(link.source().skin(), like.skin()),
                    linkEntry.near(link.source().entry(), like.entry()));
            return new LinkedMesh(label, picture, latestLink, flag.flag(link.inheritsTimelines()));
        } else if (given instanceof BoundingBox box) {
            return new BoundingBox(label, geometry.outline(box.vertices()));
        } else if (given instanceof Spline spline) {
            return new Spline(
                    label,
                    geometry.outline(spline.vertices()),
                    size.codeAll(number, spline.lengths()),
                    flag.flag(spline.closed()),
                    flag.flag(spline.constantSpeed()));
        } else if (given instanceof Point point) {
            return new Point(label, x.code(point.x()), y.code(point.y()), rotation.code(point.rotation()));
        }
        Clipping clip = (Clipping) given;
        return new Clipping(
                label,
                geometry.outline(clip.vertices()),
                number.near(clip.endSlot(), slot),
                flag.flag(clip.convex()),
                flag.flag(clip.inverse()));
    }

    private Quad quad(Quad given, String label, Quad like) {
        Picture picture = picture(given.picture(), label);
        Quad same = new Quad(
                label,
                picture,
                like.x(),
                like.y(),
                like.rotation(),
                like.scaleX(),
                like.scaleY(),
                like.width(),
                like.height());
        if (quadIsRepeat.flag(coder.isWriting() && given.equals(same))) {
            return same;
        }
        return new Quad(
                label,
                picture,
                x.code(given.x(), like.x()),
                y.code(given.y(), like.y()),
                rotation.code(given.rotation(), like.rotation()),
                scale.code(given.scaleX(), like.scaleX()),
                scale.code(given.scaleY()),
                size.code(given.width(), like.width()),
                size.code(given.height(), like.height()));
    }

    private Picture picture(Picture given, String label) {
        return new Picture(
                path.code(given.path(), label),
                color.code(given.color()),
                hasSequence.flag(given.sequence() != null) ? sequence(given.sequence()) : null);
    }

    private Picture.Sequence sequence(Picture.@Nullable Sequence sequence) {
        Picture.Sequence given = sequence != null ? sequence : new Picture.Sequence(0, 0, 0, 0);
        return new Picture.Sequence(
                number.natural(given.count()),
                number.natural(given.start()),
                number.natural(given.digits()),
                number.natural(given.setupFrame()));
    }
}
