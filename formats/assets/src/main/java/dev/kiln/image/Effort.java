package dev.kiln.image;

/** How much work goes into making a result small. Every level gives the same pixels, and is repeatable. */
public enum Effort {
    FAST,
    NORMAL,
    MAX
}
