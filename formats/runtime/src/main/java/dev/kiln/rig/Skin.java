package dev.kiln.rig;

import java.util.List;

/**
 * A set of attachments. The skin named {@link #DEFAULT} supplies whatever the chosen one lacks.
 *
 * @param bones with {@code constraints}, the skin-required parts that it turns on
 */
public record Skin(String name, List<Entry> entries, Ints bones, Ints constraints) {
    public static final String DEFAULT = "default";

    public Skin {
        entries = List.copyOf(entries);
    }

    public Skin(String name, List<Entry> entries) {
        this(name, entries, Ints.EMPTY, Ints.EMPTY);
    }

    /** What a slot shows when it is set to {@code key}. A skin has one entry at most for each slot and key. */
    public record Entry(int slot, String key, Attachment attachment) {}
}
