package dev.kiln.compare;

import dev.kiln.io.Decimals;
import dev.kiln.rig.Event;
import dev.kiln.rig.Timeline;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Compares what an animation has besides poses: its duration and events. */
final class ScheduleMatcher {
    /** In seconds. Exports round times to 4 decimals. */
    static final double TIME_SLACK = 2e-4;

    private final String animation;
    private final double slack;
    private final PoseErrors errors;

    /** Times may differ by {@code slack} seconds. */
    ScheduleMatcher(String animation, double slack, PoseErrors errors) {
        this.animation = animation;
        this.slack = slack;
        this.errors = errors;
    }

    void compareDurations(double expected, double actual) {
        if (Math.abs(expected - actual) > slack) {
            errors.mismatch(
                    "\"" + animation + "\" lasts " + Decimals.seconds(actual) + ", not " + Decimals.seconds(expected));
        }
    }

    /** Reports the first difference. */
    void compareEvents(
            List<Timeline.EventKey> expected, List<Timeline.EventKey> actual, BiPredicate<Event, Event> samePayload) {
        for (int i = 0; i < Math.max(expected.size(), actual.size()); i++) {
            Timeline.EventKey key = i < expected.size() ? expected.get(i) : actual.get(i);
            String problem = i >= expected.size()
                    ? "is extra"
                    : i >= actual.size() ? "is missing" : difference(key, actual.get(i), samePayload);
            if (problem != null) {
                PoseLocation spot = new PoseLocation(null, animation, key.seconds(), "");
                errors.mismatch(spot.withPart("event", key.event().name()) + " " + problem);
                return;
            }
        }
    }

    private @Nullable String difference(
            Timeline.EventKey expected, Timeline.EventKey actual, BiPredicate<Event, Event> samePayload) {
        if (!expected.event().name().equals(actual.event().name())) {
            return "has \"" + actual.event().name() + "\" in its place";
        }
        if (Math.abs(expected.seconds() - actual.seconds()) > slack) {
            return "comes at " + Decimals.seconds(actual.seconds());
        }
        return samePayload.test(expected.event(), actual.event())
                ? null
                : "carries " + payload(actual.event()) + ", not " + payload(expected.event());
    }

    static boolean sameValues(Event expected, Event actual) {
        return expected.intValue() == actual.intValue()
                && near(expected.floatValue(), actual.floatValue())
                && expected.text().equals(actual.text());
    }

    static boolean sameValuesAndSound(Event expected, Event actual) {
        return sameValues(expected, actual)
                && Objects.equals(expected.audio(), actual.audio())
                && (expected.audio() == null
                        || near(expected.volume(), actual.volume()) && near(expected.balance(), actual.balance()));
    }

    private static boolean near(float expected, float actual) {
        return Math.abs(expected - actual) <= 2e-4 + 1e-6 * Math.abs(expected);
    }

    private static String payload(Event event) {
        String sound = event.audio() == null
                ? ""
                : ", audio \"" + event.audio() + "\", volume " + Decimals.format(event.volume(), 4) + ", balance "
                        + Decimals.format(event.balance(), 4);
        return "(int " + event.intValue() + ", float " + Decimals.format(event.floatValue(), 4) + ", string \""
                + event.text() + "\"" + sound + ")";
    }
}
