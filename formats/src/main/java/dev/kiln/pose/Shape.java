package dev.kiln.pose;

import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Picture;
import org.jspecify.annotations.Nullable;

/**
 * One entry of one skin, compiled.
 *
 * @param id its place among the entries of all skins
 * @param key the number of its slot and key; see {@link Shapes#keyNumber}
 * @param picture null if it is not drawn
 */
record Shape(
        int id,
        AttachmentRef ref,
        int slot,
        int key,
        Attachment attachment,
        Geometry geometry,
        @Nullable Picture picture) {}
