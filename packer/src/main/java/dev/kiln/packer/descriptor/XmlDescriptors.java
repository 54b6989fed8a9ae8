package dev.kiln.packer.descriptor;

import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.AlphaMode;
import dev.kiln.io.Decimals;
import dev.kiln.io.Escapes;
import dev.kiln.io.Outputs;
import java.util.List;

/** Cocos's property list (format 3) and Starling's XML. Both have a file for each page. */
final class XmlDescriptors {
    private static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    private static final String PLIST_TYPE = "<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\""
            + " \"http://www.apple.com/DTDs/PropertyList-1.0.dtd\">\n";

    private final StringBuilder xml = new StringBuilder(DECLARATION);

    private XmlDescriptors() {}

    static void writeCocos(Descriptor descriptor, Outputs outputs, Diagnostics diagnostics) {
        requireXmlNames(descriptor, diagnostics);
        List<List<Region>> pages = descriptor.atlas.regionsByPage();
        for (int index = 0; index < pages.size(); index++) {
            XmlDescriptors file = new XmlDescriptors();
            file.xml.append(PLIST_TYPE).append("<plist version=\"1.0\">\n<dict>\n  <key>frames</key>\n  <dict>\n");
            pages.get(index).forEach(region -> file.cocosFrame(descriptor.withExtension(region.name()), region));
            file.xml.append("  </dict>\n  <key>metadata</key>\n  <dict>\n");
            file.cocosMetadata(descriptor.atlas.pages().get(index));
            outputs.write(descriptor.file(index), file.xml + "  </dict>\n</dict>\n</plist>\n");
        }
    }

    private void cocosFrame(String name, Region region) {
        String indent = "      ";
        String size = pair(region.width(), region.height());
        xml.append("    <key>").append(Escapes.markup(name)).append("</key>\n    <dict>\n");
        entry(indent, "aliases", "<array/>");
        if (region.pivot() != null) {
            entry(
                    indent,
                    "anchor",
                    string(pair(region.pivot().x(), 1 - region.pivot().y())));
        }
        // From the untrimmed centre to the trimmed one, with y up.
        double offsetX = (region.trim().left() - region.trimmedRight()) / 2.0;
        double offsetY = (region.trimmedBottom() - region.trim().top()) / 2.0;
        entry(indent, "spriteOffset", string(pair(offsetX, offsetY)));
        entry(indent, "spriteSize", string(size));
        entry(
                indent,
                "spriteSourceSize",
                string(pair(region.trim().sourceWidth(), region.trim().sourceHeight())));
        entry(indent, "textureRect", string("{" + pair(region.x(), region.y()) + "," + size + "}"));
        entry(indent, "textureRotated", "<" + (region.degrees() != 0) + "/>");
        xml.append("    </dict>\n");
    }

    private void cocosMetadata(Page page) {
        String indent = "    ";
        entry(indent, "format", "<integer>3</integer>");
        entry(indent, "pixelFormat", string("RGBA8888"));
        entry(indent, "premultiplyAlpha", "<" + (page.alpha() == AlphaMode.PREMULTIPLIED) + "/>");
        entry(indent, "realTextureFileName", string(page.file()));
        entry(indent, "size", string(pair(page.width(), page.height())));
        entry(indent, "textureFileName", string(page.file()));
    }

    private void entry(String indent, String key, String value) {
        xml.append(indent).append("<key>").append(key).append("</key>\n");
        xml.append(indent).append(value).append('\n');
    }

    private static String string(String text) {
        return "<string>" + Escapes.markup(text) + "</string>";
    }

    private static String pair(double x, double y) {
        return "{" + Decimals.format(x, 6) + "," + Decimals.format(y, 6) + "}";
    }

    static void writeStarling(Descriptor descriptor, Outputs outputs, Diagnostics diagnostics) {
        requireXmlNames(descriptor, diagnostics);
        warnOfTextOrder(descriptor, diagnostics);
        List<List<Region>> pages = descriptor.atlas.regionsByPage();
        for (int index = 0; index < pages.size(); index++) {
            XmlDescriptors file = new XmlDescriptors();
            file.xml.append("<TextureAtlas");
            file.attribute("imagePath", descriptor.atlas.pages().get(index).file());
            file.xml.append(">\n");
            pages.get(index).forEach(file::subTexture);
            outputs.write(descriptor.file(index), file.xml + "</TextureAtlas>\n");
        }
    }

    private void subTexture(Region region) {
        Region.Trim trim = region.trim();
        xml.append("  <SubTexture");
        attribute("name", region.name());
        attribute("x", region.x());
        attribute("y", region.y());
        attribute("width", region.widthOnPage());
        attribute("height", region.heightOnPage());
        if (region.degrees() != 0) {
            attribute("rotated", true);
        }
        if (region.isTrimmed()) {
            attribute("frameX", -trim.left());
            attribute("frameY", -trim.top());
            attribute("frameWidth", trim.sourceWidth());
            attribute("frameHeight", trim.sourceHeight());
        }
        if (region.pivot() != null) {
            attribute("pivotX", Decimals.format(region.pivot().x() * trim.sourceWidth(), 3));
            attribute("pivotY", Decimals.format(region.pivot().y() * trim.sourceHeight(), 3));
        }
        xml.append("/>\n");
    }

    private void attribute(String name, Object value) {
        xml.append(' ')
                .append(name)
                .append("=\"")
                .append(Escapes.markup(value.toString()))
                .append('"');
    }

    private static void warnOfTextOrder(Descriptor descriptor, Diagnostics diagnostics) {
        for (FrameList list : descriptor.atlas.animations()) {
            if (!list.frames().equals(list.frames().stream().sorted().toList())) {
                diagnostics.add(
                        Rule.FRAME_ORDER_UNNATURAL,
                        Location.of(descriptor.file(0)),
                        "Starling sorts frames as text, so it would play \"" + list.name() + "\" out of order",
                        "Pad the frames' numbers with zeros.");
            }
        }
    }

    private static void requireXmlNames(Descriptor descriptor, Diagnostics diagnostics) {
        descriptor.requireNames(
                name -> name.chars().allMatch(character -> character >= ' ' && character < 0xfffe),
                "XML has no way to write control characters.",
                diagnostics);
    }
}
