package dev.kiln.asset;

import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds the rig of an asset that is only pictures: some that stand still, and one slot that plays flip-books. */
final class SpriteRig {
    private static final String FRAME_SLOT = "frame";

    private final List<Slot> stills = new ArrayList<>();
    private final List<Skin.Entry> entries = new ArrayList<>();
    private final Map<String, Attachment> frames = new LinkedHashMap<>();
    private final List<FrameList> flipBooks = new ArrayList<>();

    /** Shows a region in the setup pose, turned as it is stored, with its untrimmed centre at (x, y). */
    void show(Region region, double x, double y) {
        String name = region.name();
        Region.Trim trim = region.trim();
        Picture picture = new Picture(name);
        Attachment quad = new Attachment.Quad(
                name, picture, (float) x, (float) y, region.degrees(), 1, 1, trim.sourceWidth(), trim.sourceHeight());
        entries.add(new Skin.Entry(stills.size(), name, quad));
        stills.add(new Slot("sprite " + name, 0, name));
    }

    /** Adds an animation that hides the stills, and shows each frame with its top left corner on the origin. */
    void play(String name, List<Region> regions, float fps, List<Page> pages) {
        for (Region region : regions) {
            float scale = pages.get(region.page()).scale();
            float width = region.trim().sourceWidth() / scale;
            float height = region.trim().sourceHeight() / scale;
            Picture picture = new Picture(region.name());
            frames.putIfAbsent(
                    region.name(),
                    new Attachment.Quad(region.name(), picture, width / 2, -height / 2, 0, 1, 1, width, height));
        }
        if (!regions.isEmpty()) {
            flipBooks.add(new FrameList(name, regions.stream().map(Region::name).toList(), fps));
        }
    }

    Rig build(String format) {
        List<Slot> slots = new ArrayList<>(stills);
        List<Skin.Entry> all = new ArrayList<>(entries);
        if (!flipBooks.isEmpty()) {
            frames.forEach((name, quad) -> all.add(new Skin.Entry(stills.size(), name, quad)));
            slots.add(new Slot(
                    FRAME_SLOT, 0, stills.isEmpty() ? flipBooks.get(0).frames().get(0) : null));
        }
        List<Timeline> hideStills = new ArrayList<>();
        for (int slot = 0; slot < stills.size(); slot++) {
            hideStills.add(new Timeline.Attachments(slot, List.of(new Timeline.AttachmentKey(0, null))));
        }
        return new Rig(
                new Origin(format, ""),
                List.of(new Bone("root", -1, Bone.Local.IDENTITY)),
                slots,
                List.of(new Skin(Skin.DEFAULT, all)),
                List.of(),
                flipBooks.stream().map(book -> animation(book, hideStills)).toList());
    }

    private Animation animation(FrameList book, List<Timeline> hideStills) {
        List<Timeline.AttachmentKey> keys = new ArrayList<>();
        for (String frame : book.frames()) {
            keys.add(new Timeline.AttachmentKey(Animation.timeOfFrame(keys.size(), book.fps()), frame));
        }
        List<Timeline> timelines = new ArrayList<>(hideStills);
        timelines.add(new Timeline.Attachments(stills.size(), keys));
        return new Animation(book.name(), Animation.timeOfFrame(keys.size(), book.fps()), book.fps(), timelines);
    }
}
