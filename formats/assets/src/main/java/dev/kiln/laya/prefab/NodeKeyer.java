package dev.kiln.laya.prefab;

import dev.kiln.laya.keys.BoneChannels;
import dev.kiln.laya.keys.Channel;
import dev.kiln.laya.keys.CurveFitter;
import dev.kiln.laya.keys.TimeSpans;
import dev.kiln.laya.keys.WorkBudget;
import dev.kiln.laya.node.NodeAxis;
import dev.kiln.laya.node.NodeImage;
import dev.kiln.laya.node.NodeImages;
import dev.kiln.laya.node.NodeKeys;
import dev.kiln.laya.node.NodeState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes the keys of one node in one state. Each channel is cut only at the keys of the tracks that bear on it. */
final class NodeKeyer {
    private static final double ALPHA_ERROR = 0.001;
    /** Properties that change no size, pivot or picture. */
    private static final Set<String> PLACING = Set.of("x", "y", "rotation", "skewX", "skewY", "zOrder");

    private static final Set<String> INHERITED = Set.of("alpha", "visible", "blendMode");

    /** What all nodes share in one state. */
    record Stage(
            List<LiveNode> saved,
            PlayedState state,
            StatePlayer player,
            NodeReach reach,
            NodeImages images,
            WorkBudget budget) {}

    private final Stage stage;
    private final PlayedState state;
    private final LiveNode saved;
    private final int index;
    /** The node, then those above it. */
    private final List<LiveNode> chain = new ArrayList<>();
    /** The tracks that may change its size, pivot, picture or layout. */
    private final List<PlayedState.Bound> shaping = new ArrayList<>();

    private final NavigableSet<Double> keyedWidths = new TreeSet<>();
    private final NavigableSet<Double> keyedHeights = new TreeSet<>();

    NodeKeyer(Stage stage, int index) {
        this.stage = stage;
        this.index = index;
        state = stage.state;
        saved = stage.saved.get(index);
        boolean follows = true;
        for (int at = index; at >= 0; at = stage.saved.get(at).node.parent()) {
            LiveNode node = stage.saved.get(at);
            chain.add(node);
            if (follows) {
                boolean laidOut = isLaidOut(node);
                state.tracksOf(at).stream()
                        .filter(it -> shapes(it.track().property(), laidOut))
                        .forEach(shaping::add);
                follows = laidOut || node.node.role().isAdded();
            }
        }
    }

    private boolean isLaidOut(LiveNode node) {
        return node.hasLayout()
                || state.tracksOf(node.node.index()).stream()
                        .anyMatch(it -> NodeAxis.X.laysOut(it.track().property())
                                || NodeAxis.Y.laysOut(it.track().property()));
    }

    private static boolean shapes(String property, boolean laidOut) {
        return !PLACING.contains(property)
                && !INHERITED.contains(property)
                && (laidOut || !property.startsWith("scale"));
    }

    NodeKeys keys() {
        TimeSpans spans = state.spansOf(shaping);
        for (double cut : spans.cuts()) {
            NodeState keyed = pose(cut + TimeSpans.INSTANT).state();
            keyedWidths.add(keyed.width);
            keyedHeights.add(keyed.height);
        }
        List<PlayedState.Bound> showing = new ArrayList<>(shaping);
        chain.forEach(node -> showing.addAll(tracks(node, INHERITED::contains)));
        boolean draws =
                !saved.node.role().picture.isEmpty() || saved.node.role().isAdded();
        TimeSpans shown = state.spansOf(draws ? showing : List.of());
        NavigableMap<Double, NodeKeys.Appearance> steps = shown.stepsOf(time -> NodeKeys.Appearance.of(painted(time)));
        NavigableMap<Float, NodeKeys.Appearance> looks = new TreeMap<>();
        steps.forEach((time, look) -> {
            stage.budget.spendKey(1);
            looks.put(time.floatValue(), look);
        });
        TimeSpans pieces = spans.cutAlsoAt(
                spans.stepsOf(time -> Optional.ofNullable(painted(time).image)).keySet());
        double near = stage.reach.forPivot(index);
        BoneChannels pivot = BoneChannels.moving(
                fit(time -> -pose(time).state().pivotX, pieces, near),
                fit(time -> pose(time).state().pivotY, pieces, near));
        BoneChannels stretch = BoneChannels.scaling(stretch(NodeAxis.X, pieces), stretch(NodeAxis.Y, pieces));
        return new NodeKeys(
                own(),
                pivot,
                stretch,
                draws ? alpha() : Channel.constant(1),
                drawn(shown.cutAlsoAt(steps.keySet())),
                looks);
    }

    private StatePlayer.Posed pose(double seconds) {
        return stage.player.pose(index, seconds);
    }

    /** With a nine-slice painted at about the node's size. */
    private NodeState painted(double seconds) {
        StatePlayer.Posed posed = pose(seconds);
        NodeState shown = posed.state();
        NodeImage image = shown.image;
        if (image != null && posed.grid().isPresent()) {
            shown.image = stage.images.sliced(
                    image,
                    posed.grid().get(),
                    paintedLength(shown.width, keyedWidths),
                    paintedLength(shown.height, keyedHeights));
        }
        return shown;
    }

    /** A size that a key has is painted exactly, and serves for those close to it. */
    private static double paintedLength(double length, NavigableSet<Double> keyed) {
        return Stream.of(keyed.floor(length), keyed.ceiling(length))
                .filter(near -> near != null && Math.abs(near - length) <= 0.05 * length)
                .min(Comparator.comparingDouble(near -> Math.abs(near - length)))
                .orElseGet(() -> NodeImages.stepped(length));
    }

    /** Three times in each span are enough to tell whether a picture's size or pivot ever changes. */
    private Set<NodeKeys.Drawn> drawn(TimeSpans spans) {
        Set<NodeKeys.Drawn> drawn = new LinkedHashSet<>();
        double previous = 0;
        for (double cut : spans.cuts()) {
            for (double time : cut == 0
                    ? List.of(TimeSpans.INSTANT)
                    : List.of(0.6 * previous + 0.4 * cut, cut - TimeSpans.INSTANT, cut + TimeSpans.INSTANT)) {
                NodeKeys.Drawn.by(painted(time)).ifPresent(drawn::add);
            }
            previous = cut;
        }
        return drawn;
    }

    private Channel stretch(NodeAxis axis, TimeSpans spans) {
        return fit(
                time -> {
                    NodeState shown = painted(time);
                    double length = axis.equals(NodeAxis.X) ? shown.width : shown.height;
                    return shown.image == null ? 1 : length / axis.lengthOf(shown.image);
                },
                spans,
                stage.reach.forPivot(index) / Math.max(1, largestPicture(axis, spans)));
    }

    private double largestPicture(NodeAxis axis, TimeSpans spans) {
        return spans.cuts().stream()
                .flatMap(cut -> Stream.ofNullable(painted(cut + TimeSpans.INSTANT).image))
                .mapToDouble(axis::lengthOf)
                .max()
                .orElse(1);
    }

    /** Laya's y axis points down and its angles turn clockwise. */
    private BoneChannels own() {
        double degrees = stage.reach.forDegrees(index);
        double scale = stage.reach.forScale(index);
        return new BoneChannels(
                position("x", 1),
                position("y", -1),
                plain("rotation", -1, degrees),
                plain("scaleX", 1, scale),
                plain("scaleY", 1, scale),
                plain("skewY", -1, degrees),
                plain("skewX", 1, degrees));
    }

    private Channel position(String property, int sign) {
        double tolerance = stage.reach.forPosition(index);
        if (shaping.isEmpty() || !isLaidOut(saved)) {
            return plain(property, sign, tolerance);
        }
        List<PlayedState.Bound> all = new ArrayList<>(shaping);
        all.addAll(tracks(saved, property::equals));
        return fit(time -> sign * pose(time).live().number(property), state.spansOf(all), tolerance);
    }

    /** A number that nothing but its own track changes. */
    private Channel plain(String property, int sign, double tolerance) {
        List<PlayedState.Bound> tracks = tracks(saved, property::equals);
        DoubleUnaryOperator value = numberOf(saved, property);
        return fit(time -> sign * value.applyAsDouble(time), state.spansOf(tracks), tolerance);
    }

    private DoubleUnaryOperator numberOf(LiveNode node, String property) {
        List<PlayedState.Bound> tracks = tracks(node, property::equals);
        double own = node.number(property);
        if (tracks.isEmpty()) {
            return time -> own;
        }
        PlayedState.Bound last = tracks.get(tracks.size() - 1);
        return time -> {
            double keyed = LiveNode.toNumber(last.valueAt(state.clock().clipTime(time)));
            return Double.isNaN(keyed) ? own : keyed;
        };
    }

    private Channel alpha() {
        List<DoubleUnaryOperator> factors =
                chain.stream().map(node -> numberOf(node, "alpha")).toList();
        List<PlayedState.Bound> tracks = new ArrayList<>(tracks(saved, "color"::equals));
        boolean recoloured = !tracks.isEmpty();
        chain.forEach(node -> tracks.addAll(tracks(node, "alpha"::equals)));
        int savedTint = StatePlayer.tintOf(saved);
        return fit(
                time -> {
                    double alpha = ((recoloured ? StatePlayer.tintOf(pose(time).live()) : savedTint) & 0xff) / 255.0;
                    for (DoubleUnaryOperator factor : factors) {
                        alpha *= Math.max(0, Math.min(1, factor.applyAsDouble(time)));
                    }
                    return alpha;
                },
                state.spansOf(tracks),
                ALPHA_ERROR);
    }

    private List<PlayedState.Bound> tracks(LiveNode node, Predicate<String> wanted) {
        return state.tracksOf(node.node.index()).stream()
                .filter(it -> wanted.test(it.track().property()))
                .toList();
    }

    private Channel fit(DoubleUnaryOperator value, TimeSpans spans, double tolerance) {
        return CurveFitter.fit(value, spans, tolerance, stage.budget);
    }
}
