package dev.kiln.spine;

/** The types of attachment. Their names are those in JSON, and their ordinals the codes in the binary form. */
enum AttachmentType {
    REGION,
    BOUNDINGBOX,
    MESH,
    LINKEDMESH,
    PATH,
    POINT,
    CLIPPING
}
