package dev.kiln.laya.label;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Severity;
import dev.kiln.image.ImageSize;
import dev.kiln.io.FileNames;
import dev.kiln.laya.AtlasImage;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.node.NamedNode;
import dev.kiln.laya.node.NodeAxis;
import dev.kiln.laya.node.NodeImage;
import dev.kiln.laya.node.NodeImages;
import dev.kiln.laya.node.NodeProperties;
import dev.kiln.laya.node.NodeState;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The labels of one scene or prefab as pictures, and the report of those that Kiln cannot draw as the engine does. */
@Internal
public final class Labels {
    /** Pixels to a unit. Text is painted finer than it is shown, so that it stays sharp when it is scaled. */
    private static final int DENSITY = 2;

    private static final int MOST_CHARACTERS = 10_000;
    private static final int MOST_PICTURES = 5000;
    /** In units. */
    private static final int LARGEST_SIDE = 4096;

    private static final int WIDEST_STROKE = 40;
    private static final int LARGEST_DENSE_AREA = 1 << 19;

    /**
     * What a label has unless it says otherwise.
     *
     * @param lineGap what the engine adds to the leading
     */
    public record Defaults(String font, int size, double lineGap) {
        public static final Defaults LAYA_2 = new Defaults("Arial", 12, 0);
    }

    /**
     * A label in its node.
     *
     * @param x with {@code y}, the picture's top left corner
     * @param width with {@code height}, the size of a node that takes its text's
     */
    public record Placed(NodeImage image, double x, double y, double width, double height) {
        /** Makes it the picture of a node that stands for the text. */
        public void showIn(NodeState state) {
            state.image = image;
            state.pivotX = -x;
            state.pivotY = -y;
            state.width = image.width();
            state.height = image.height();
        }
    }

    private record Request(LabelStyle style, double width, double height) {}

    /** All that decides a picture's pixels. The block's top left corner is at (left, top) in it. */
    private record Painting(
            TextBlock block, LabelStyle.Ink ink, double across, double left, double top, int width, int height) {}

    private final LayaContext context;
    private final NodeImages images;
    private final Supplier<ProjectFonts> fonts;
    private final Supplier<Defaults> defaults;
    private final Map<LabelStyle, Optional<ProjectFonts.Choice>> choices = new HashMap<>();
    private final Map<Painting, NodeImage> pictures = new HashMap<>();
    private final Map<String, Map.Entry<Request, Optional<Placed>>> latestByNode = new HashMap<>();
    private final Map<String, Location> undrawn = new LinkedHashMap<>();
    private final Map<String, Location> fontsLacked = new LinkedHashMap<>();

    /** Fonts and defaults are asked for only if there is a label. */
    public Labels(LayaContext context, NodeImages images, Supplier<ProjectFonts> fonts, Supplier<Defaults> defaults) {
        this.context = context;
        this.images = images;
        this.fonts = fonts;
        this.defaults = defaults;
    }

    /**
     * The label of a node; empty if it has no text or cannot be drawn.
     *
     * @param skin the node's own picture at its natural size, if it has one
     */
    public Optional<Placed> place(
            LabelStyle.Owner owner, NamedNode node, NodeProperties properties, @Nullable NodeImage skin) {
        LabelStyle style = LabelStyle.of(owner, properties, defaults.get().size, defaults.get().lineGap);
        if (style.text().isBlank()) {
            return Optional.empty();
        }
        boolean beside = owner == LabelStyle.Owner.CHECK_BOX;
        Request request = new Request(
                style,
                beside ? Double.NaN : box(NodeAxis.X, properties, skin),
                beside && skin != null ? skin.height() : box(NodeAxis.Y, properties, skin));
        Map.Entry<Request, Optional<Placed>> latest = latestByNode.get(node.name());
        if (latest == null || !latest.getKey().equals(request)) {
            latest = Map.entry(request, choice(style, node).flatMap(choice -> layOut(request, choice, node)));
            latestByNode.put(node.name(), latest);
        }
        double indent = beside && skin != null ? skin.width() : 0;
        return latest.getValue().map(it -> new Placed(it.image, it.x + indent, it.y, it.width + indent, it.height));
    }

    private static double box(NodeAxis axis, NodeProperties node, @Nullable NodeImage skin) {
        double stated = node.number(axis.size());
        return stated > 0 ? stated : skin == null ? Double.NaN : axis.lengthOf(skin);
    }

    private Optional<ProjectFonts.Choice> choice(LabelStyle style, NamedNode node) {
        if (style.markup()) {
            return leaveOut("rich or translated text", node);
        }
        if (style.text().length() > MOST_CHARACTERS || style.ink().stroke() > WIDEST_STROKE) {
            return leaveOut("outsize text", node);
        }
        String font = style.font().isEmpty() ? defaults.get().font : style.font();
        String dots = style.overflow().equals("ellipsis") ? "." : "";
        Optional<ProjectFonts.Choice> choice = choices.computeIfAbsent(
                style, unused -> fonts.get().choose(font, style.ink().bold(), style.text() + dots));
        if (choice.isPresent() && !choice.get().own()) {
            fontsLacked.putIfAbsent(font, node.where());
        }
        return choice.or(() -> leaveOut("text with characters that no font of the project has", node));
    }

    private <T> Optional<T> leaveOut(String what, NamedNode node) {
        undrawn.putIfAbsent(what + " (node " + node.name() + ")", node.where());
        return Optional.empty();
    }

    private Optional<Placed> layOut(Request request, ProjectFonts.Choice choice, NamedNode node) {
        LabelStyle style = request.style;
        List<Double> padding = style.padding();
        double sides = padding.get(1) + padding.get(3);
        double ends = padding.get(0) + padding.get(2);
        TextBlock block = TextBlock.of(style, choice.fonts(), request.width - sides, request.height - ends);
        double x = padding.get(3) + style.across() * spare(request.width - sides - block.width());
        double y = padding.get(0) + style.down() * spare(request.height - ends - block.height());
        // Accents, tails, slants and strokes reach out of the letters' cells.
        double margin = Math.ceil(0.3 * choice.fonts().get(0).lineHeight(block.size())
                + Math.max(0, style.ink().stroke()) / 2
                + 1);
        boolean cut = Set.of("hidden", "scroll", "ellipsis").contains(style.overflow());
        int width = (int) Math.ceil(margin + reach(block.width(), margin, cut ? request.width - x : Double.NaN));
        int height = (int) Math.ceil(margin + reach(block.height(), margin, cut ? request.height - y : Double.NaN));
        Painting painting = new Painting(block, style.ink(), style.across(), margin, margin, width, height);
        if (Math.min(width, height) < 1
                || Math.max(width, height) > LARGEST_SIDE
                || (pictures.size() >= MOST_PICTURES && !pictures.containsKey(painting))) {
            return leaveOut("outsize text", node);
        }
        NodeImage image = pictures.computeIfAbsent(painting, this::paint);
        return Optional.of(new Placed(image, x - margin, y - margin, block.width() + sides, block.height() + ends));
    }

    /** Text that is larger than its box starts at the box's corner. */
    private static double spare(double room) {
        return room > 0 ? room : 0;
    }

    /** How far from the text's start its picture goes: past its end, or to the edge that cuts it. */
    private static double reach(double text, double margin, double edge) {
        return text > edge ? edge : text + margin;
    }

    private NodeImage paint(Painting painting) {
        int density = painting.width * painting.height > LARGEST_DENSE_AREA ? 1 : DENSITY;
        ImageSize size = new ImageSize(painting.width * density, painting.height * density);
        Path file = context.places().file();
        String name = "text-" + (pictures.size() + 1);
        String fileName = FileNames.portable(FileNames.baseName(file) + "-" + name + ".png");
        AtlasImage sprite = AtlasImage.painted("#" + name, fileName, size, file, () -> {
            GlyphCanvas canvas = new GlyphCanvas(size, density, painting.ink);
            painting.block.draw(painting.left, painting.top, painting.across, canvas);
            return canvas.finish();
        });
        return images.add(name, "#" + name, sprite, density);
    }

    /** Call it once all animations have been played. */
    public void report() {
        context.reportDropped(
                undrawn,
                Severity.WARNING,
                "not drawn: ",
                "Kiln draws plain text, with the TTF, OTF, WOFF and FNT files of the project.");
        context.reportDropped(
                fontsLacked,
                Severity.WARNING,
                "text is drawn in a stand-in for the font ",
                "Add a font file of that name, with all the characters, to the project.");
    }
}
