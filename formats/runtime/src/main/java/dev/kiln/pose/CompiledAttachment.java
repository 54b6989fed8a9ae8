package dev.kiln.pose;

import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Picture;
import org.jspecify.annotations.Nullable;

/**
 * One entry of one skin, compiled.
 *
 * @param id its place among the entries of all skins
 * @param key the number of its slot and key; see {@link CompiledAttachments#keyNumber}
 * @param picture null if it is not drawn
 */
record CompiledAttachment(
        int id,
        AttachmentRef ref,
        int slot,
        int key,
        Attachment attachment,
        AttachmentPoints geometry,
        @Nullable Picture picture) {}
