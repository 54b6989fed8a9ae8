package dev.kiln.cli.batch;

/** The version of this Kiln. */
public final class Version {
    /** The same as the pom's; a test holds that. */
    public static final String NUMBER = "1.0.0";

    private Version() {}
}
