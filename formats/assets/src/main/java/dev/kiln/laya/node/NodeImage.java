package dev.kiln.laya.node;

import dev.kiln.Internal;

/**
 * A picture that a node can show.
 *
 * @param name that of its attachment
 * @param region its name in the atlas; a picture that was made from another has that one's name and a region of its own
 * @param width with {@code height}, its untrimmed size on the stage
 */
@Internal
public record NodeImage(String name, String region, double width, double height) {}
