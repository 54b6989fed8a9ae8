package dev.kiln.cli.batch;

import dev.kiln.Internal;

/** The version of this Kiln. */
@Internal
public final class Version {
    /** The same as the pom's; a test holds that. */
    public static final String NUMBER = "1.0.0";

    private Version() {}
}
