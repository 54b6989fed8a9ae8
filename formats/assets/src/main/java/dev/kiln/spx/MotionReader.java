package dev.kiln.spx;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Decimals;
import dev.kiln.io.Limit;
import dev.kiln.json.Json;
import dev.kiln.rig.Ints;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads the animations of one sprite: those in the 2021 form by the rules of Spx 1.0, and later ones by those of 2.0.
 * The arithmetic is in the engine's order: products that look whole land just below, which costs real sprites a frame.
 */
record MotionReader(SpxFields sprite, List<Costume> costumes, MotionRequest request, Diagnostics diagnostics) {
    private static final double DEFAULT_FPS = 25;
    private static final double DEFAULT_SECONDS_PER_UNIT = 0.01;
    private static final double FULL_TURN = 360;

    /** In the order of the values of {@code anitype}. */
    private enum Kind {
        FRAME("fAnimations"),
        MOVE("mAnimations"),
        TURN("tAnimations");

        private final String map;

        Kind(String map) {
            this.map = map;
        }
    }

    /** The default animation first, then the rest in file order. Faulty ones are reported and left out. */
    List<Motion> read() {
        List<Motion> motions = new ArrayList<>();
        Set<String> names = new LinkedHashSet<>();
        for (Kind kind : Kind.values()) {
            for (Json json : sprite.get(kind.map).members()) {
                if (!names.add(json.key())) {
                    String problem = "two animations are named \"" + json.key() + "\", and Spx stops at that";
                    diagnostics.add(Rule.NAME_DUPLICATE, json.location(), problem, "Rename one.");
                    continue;
                }
                SpxFields fields = new SpxFields(json);
                diagnostics
                        .attempt(() -> isOf2021(fields) ? readEarly(kind, fields) : readLater(kind, fields))
                        .ifPresent(motions::add);
            }
        }
        Json idle = sprite.get("defaultAnimation");
        Stream.concat(Stream.of(idle), sprite.get("animBindings").members().stream())
                .filter(name -> !name.asString("").isEmpty() && !names.contains(name.asString()))
                .forEach(name -> warn(
                        Rule.REFERENCE_MISSING,
                        name,
                        "the sprite has no animation \"" + name.asString() + "\"",
                        diagnostics.didYouMean(name.asString(), names, "")));
        motions.sort(Comparator.comparing(motion -> !motion.name().equals(idle.asString(""))));
        return motions;
    }

    private static boolean isOf2021(SpxFields animation) {
        return !animation.hasAny("frameFrom", "stepDuration", "turnToDuration") && animation.hasAny("from", "duration");
    }

    /** Frames 0 to N are shown, so it lasts a frame longer than it says. */
    private Motion readEarly(Kind kind, SpxFields animation) {
        double stated = notNegative(animation, "duration", 0);
        double travel = kind == Kind.MOVE ? request.distanceOrDefault() : 0;
        double turn = kind == Kind.TURN ? request.angleOrDefault() : 0;
        int from = kind == Kind.FRAME ? indexOf(animation.get("from")) : 0;
        int to = kind == Kind.FRAME ? indexOf(animation.get("to")) : 0;
        double seconds =
                switch (kind) {
                    case FRAME -> stated;
                    case MOVE -> Math.abs(travel) * stated;
                    case TURN -> stated / FULL_TURN * Math.abs(turn);
                };
        double fps = notNegative(animation, "fps", kind == Kind.FRAME ? Math.abs(to - from) / stated : DEFAULT_FPS);
        int last = frames(animation, seconds, seconds * fps);
        if (last == 0) {
            warn(
                    Rule.FEATURE_DROPPED,
                    animation.json(),
                    "animation \"" + animation.json().key() + "\" is shorter than a frame, so Spx skips it",
                    kind == Kind.FRAME
                            ? "Give it a duration and two costumes."
                            : "Try a larger --distance or --angle.");
            return motion(animation, 0, DEFAULT_FPS, Ints.EMPTY, Motion.Movement.NONE);
        }
        Ints shown = kind == Kind.FRAME
                ? series(last + 1, frame -> from + (int) ((to - from) * (frame / (double) last)))
                : cycle(animation.object("onPlay").object("costumes"), last + 1);
        return motion(animation, (last + 1) / fps, fps, shown, new Motion.Movement(travel, turn, last / fps, false));
    }

    /** The engine's formula, which never reaches {@code to} and gives the range that it names only from 0. */
    private Ints cycle(SpxFields range, int frames) {
        if (range.json().isAbsent()) {
            return Ints.EMPTY;
        }
        int from = indexOf(range.get("from"));
        Json end = range.get("to");
        int to = end.isNumber() && end.asDouble() == costumes.size() ? costumes.size() : indexOf(end);
        if (to == 0 || from > to) {
            throw range.json()
                    .fault(
                            Rule.COSTUME_INVALID,
                            "Spx cannot cycle through the costumes from " + from + " to " + to,
                            "Make \"to\" larger than \"from\".");
        }
        return series(frames, frame -> (to - from + frame) % to);
    }

    /** Moves and turns are continuous, while the range of costumes loops at its own rate. */
    private Motion readLater(Kind map, SpxFields animation) {
        double fps = notNegative(animation, "frameFps", DEFAULT_FPS);
        Ints range = range(animation);
        Kind kind = map == Kind.FRAME ? laterKind(animation) : map;
        if (kind == Kind.FRAME) {
            double seconds = range.size() / fps;
            frames(animation, seconds, range.size());
            return motion(animation, seconds, fps, range, Motion.Movement.NONE);
        }
        double travel = kind == Kind.MOVE ? request.distanceOrDefault() : 0;
        double turn = kind == Kind.TURN ? request.angleOrDefault() : 0;
        double seconds = kind == Kind.MOVE
                ? Math.abs(travel) * notNegative(animation, "stepDuration", DEFAULT_SECONDS_PER_UNIT)
                : notNegative(animation, "turnToDuration", 1) / FULL_TURN * Math.abs(turn);
        // The frame that begins as the call ends is kept, however the product was rounded.
        int count = range.isEmpty() ? 0 : frames(animation, seconds, seconds * fps + 1e-6) + 1;
        Ints shown = series(count, frame -> range.get(frame % range.size()));
        return motion(animation, seconds, fps, shown, new Motion.Movement(travel, turn, seconds, true));
    }

    /** One that is only bound to a call can also be played on the spot, which it is unless the call was asked for. */
    private Kind laterKind(SpxFields animation) {
        int type = animation.get("anitype").asInt(0);
        boolean steps = type == Kind.MOVE.ordinal() || animation.numberOr("stepDuration", 0) != 0;
        boolean turns = type == Kind.TURN.ordinal() || animation.numberOr("turnToDuration", 0) != 0;
        boolean hasRange = animation.hasAny("frameFrom", "frameTo");
        if (isBoundTo("turn", animation)
                && (request.angle() != null || !hasRange)
                && (request.distance() == null || !steps)) {
            return Kind.TURN;
        }
        if (isBoundTo("step", animation) && (request.distance() != null || !hasRange)) {
            return Kind.MOVE;
        }
        if (turns && (!steps || (request.angle() != null && request.distance() == null))) {
            return Kind.TURN;
        }
        return steps ? Kind.MOVE : Kind.FRAME;
    }

    private boolean isBoundTo(String callName, SpxFields animation) {
        return sprite.object("animBindings")
                .get(callName)
                .asString(callName)
                .equals(animation.json().key());
    }

    private Ints range(SpxFields animation) {
        if (!animation.hasAny("frameFrom", "frameTo")) {
            return Ints.EMPTY;
        }
        int from = indexOf(animation.get("frameFrom"));
        int to = indexOf(animation.get("frameTo"));
        if (to < from && sprite.hasAny("costumes")) {
            warn(
                    Rule.COSTUME_INVALID,
                    animation.json(),
                    "Spx 2.0 shows nothing for a backward range of separate images; Kiln plays it backwards",
                    "List the costumes again in the order in which they play.");
        }
        return series(Math.abs(to - from) + 1, frame -> to < from ? from - frame : from + frame);
    }

    /** Text is always a name, even if it is all digits. A number is an index, and so is an absent value: 0. */
    private int indexOf(Json reference) {
        if (reference.isString()) {
            List<String> names = costumes.stream().map(Costume::name).toList();
            int index = names.indexOf(reference.asString());
            if (index < 0) {
                throw reference.fault(
                        Rule.COSTUME_INVALID,
                        "the sprite has no costume \"" + reference.asString() + "\"",
                        diagnostics.didYouMean(reference.asString(), names, "Name one of its costumes."));
            }
            return index;
        }
        int index = (int) reference.asDouble(0);
        if (index < 0 || index >= costumes.size()) {
            throw reference.fault(
                    Rule.COSTUME_INVALID,
                    "costume " + index + " is named, but the sprite has " + Decimals.count(costumes.size(), "costume"),
                    "Costumes are counted from 0.");
        }
        return index;
    }

    private static double notNegative(SpxFields animation, String name, double fallback) {
        double value = animation.numberOr(name, fallback);
        if (value < 0) {
            throw animation.get(name).expected("0 or more");
        }
        return value;
    }

    /** Checks the length of an animation, and rounds its count of frames down. */
    private static int frames(SpxFields animation, double seconds, double count) {
        Limit.ANIMATION_SECONDS.check((long) seconds, animation.json().location());
        Limit.FRAMES.check((long) count, animation.json().location());
        return (int) count;
    }

    private static Ints series(int count, IntUnaryOperator costumeAt) {
        return Ints.of(IntStream.range(0, count).map(costumeAt).toArray());
    }

    private Motion motion(SpxFields animation, double duration, double fps, Ints shown, Motion.Movement movement) {
        Json during = animation.object("onPlay").get("play");
        if (!during.asString("").isEmpty()) {
            warn(Rule.FEATURE_DROPPED, during, "the sound of \"onPlay\" becomes no event", "Move it to \"onStart\".");
        }
        String sound = animation.object("onStart").get("play").asString("");
        Json json = animation.json();
        return new Motion(json.key(), duration, fps, shown, movement, sound, json.location());
    }

    private void warn(Rule rule, Json where, String problem, String remedy) {
        diagnostics.warn(rule, where.location(), problem, remedy);
    }
}
