package dev.kiln.rig;

/** An attachment, by the index of its skin and of its entry there. */
public record AttachmentRef(int skin, int entry) {}
