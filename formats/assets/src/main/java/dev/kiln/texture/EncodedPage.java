package dev.kiln.texture;

import dev.kiln.Internal;

/**
 * A page's image file.
 *
 * @param extension with its dot
 * @param summary the encoding, the size and the measured quality, for a line of output
 */
@Internal
public record EncodedPage(byte[] bytes, String extension, String summary) {}
