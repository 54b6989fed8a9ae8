package dev.kiln.laya.timeline;

/**
 * A picture that a node can show.
 *
 * @param name the URL that the file gives for it
 * @param region its name in the atlas; it differs from the URL for a picture that was made from another
 * @param width with {@code height}, its untrimmed size on the stage
 */
record NodeImage(String name, String region, double width, double height) {}
