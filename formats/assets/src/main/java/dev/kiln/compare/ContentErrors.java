package dev.kiln.compare;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Location;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a comparison of attachments or images found.
 *
 * @param attachments how many were compared
 * @param images each that was compared, whether it matches or not
 * @param structure the differences other than in pixels
 */
@Internal
public record ContentErrors(int attachments, List<Image> images, List<Difference> structure) {
    /** How far the pixels of one part are off. */
    public record Image(String part, TexelError error) {}

    public ContentErrors {
        images = List.copyOf(images);
        structure = List.copyOf(structure);
    }

    /** Empty if the two match. */
    public List<Difference> differences() {
        Stream<Difference> repainted = images.stream()
                .filter(image -> !image.error.matches())
                .map(image -> new Difference(Difference.Kind.REPAINTED, image.part, "differs: " + image.error));
        return Stream.concat(structure.stream(), repainted).toList();
    }

    public List<Diagnostic> faults(Location where) {
        return differences().stream().map(it -> it.toFault(where)).toList();
    }

    public ContentErrors and(ContentErrors others) {
        return new ContentErrors(
                attachments + others.attachments,
                Stream.concat(images.stream(), others.images.stream()).toList(),
                Stream.concat(structure.stream(), others.structure.stream()).toList());
    }
}
