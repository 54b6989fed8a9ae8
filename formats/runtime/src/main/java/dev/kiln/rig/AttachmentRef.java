package dev.kiln.rig;

import org.jspecify.annotations.Nullable;

/** An attachment, by the index of its skin and of its entry there. */
public record AttachmentRef(int skin, int entry) {
    // Java links a record's own equals and hashCode on first use, which costs a short command a tenth of its time.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AttachmentRef that && skin == that.skin && entry == that.entry;
    }

    @Override
    public int hashCode() {
        return skin * 8191 + entry;
    }
}
