package dev.kiln.spine.version;

import dev.kiln.Internal;

/** The types of attachment. Their names are those in JSON, and their ordinals the codes in the binary form. */
@Internal
public enum AttachmentType {
    REGION,
    BOUNDINGBOX,
    MESH,
    LINKEDMESH,
    PATH,
    POINT,
    CLIPPING
}
