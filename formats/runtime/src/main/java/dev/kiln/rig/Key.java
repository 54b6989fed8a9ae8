package dev.kiln.rig;

/**
 * Values at a time.
 *
 * @param values one for each channel of the timeline
 * @param toNext the way to the next key; linear on the last
 */
public record Key(float seconds, Floats values, Curve toNext) implements Timed {}
