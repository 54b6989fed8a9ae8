package dev.kiln.packer.descriptor;

import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.AlphaMode;
import dev.kiln.io.Decimals;
import dev.kiln.output.Outputs;
import java.io.StringWriter;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Cocos's property list (format 3) and Starling's XML. Both have a file for each page. */
final class XmlDescriptors {
    private static final String PLIST_TYPE = "<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\""
            + " \"http://www.apple.com/DTDs/PropertyList-1.0.dtd\">";

    private final XMLStreamWriter xml;
    private int depth;

    private interface Content {
        void write(XmlDescriptors file, Page page, List<Region> regions) throws XMLStreamException;
    }

    private XmlDescriptors(XMLStreamWriter xml) {
        this.xml = xml;
    }

    private static void writeEachPage(
            Descriptor descriptor, Outputs outputs, Diagnostics diagnostics, Content content) {
        descriptor.requireAllNames(
                name -> name.chars().allMatch(character -> character >= ' ' && character < 0xfffe),
                "XML has no way to write control characters.",
                diagnostics);
        List<List<Region>> pages = descriptor.atlas.regionsByPage();
        for (int index = 0; index < pages.size(); index++) {
            StringWriter text = new StringWriter();
            try {
                XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
                xml.writeStartDocument("UTF-8", "1.0");
                content.write(new XmlDescriptors(xml), descriptor.atlas.pages().get(index), pages.get(index));
                xml.close();
            } catch (XMLStreamException e) {
                throw new IllegalStateException(e);
            }
            outputs.write(descriptor.file(index), text + "\n");
        }
    }

    static void writeCocos(Descriptor descriptor, Outputs outputs, Diagnostics diagnostics) {
        writeEachPage(descriptor, outputs, diagnostics, (file, page, regions) -> file.plist(descriptor, page, regions));
    }

    private void plist(Descriptor descriptor, Page page, List<Region> regions) throws XMLStreamException {
        newLine();
        xml.writeDTD(PLIST_TYPE);
        open("plist");
        xml.writeAttribute("version", "1.0");
        open("dict");
        openDictionary("frames");
        for (Region region : regions) {
            cocosFrame(descriptor.withExtension(region.name()), region);
        }
        close();
        openDictionary("metadata");
        element("key", "format");
        element("integer", "3");
        string("pixelFormat", "RGBA8888");
        flag("premultiplyAlpha", page.alpha() == AlphaMode.PREMULTIPLIED);
        string("realTextureFileName", page.file());
        string("size", pair(page.width(), page.height()));
        string("textureFileName", page.file());
        while (depth > 0) {
            close();
        }
    }

    private void cocosFrame(String name, Region region) throws XMLStreamException {
        String size = pair(region.width(), region.height());
        openDictionary(name);
        element("key", "aliases");
        empty("array");
        if (region.pivot() != null) {
            string("anchor", pair(region.pivot().x(), 1 - region.pivot().y()));
        }
        // From the untrimmed centre to the trimmed one, with y up.
        double offsetX = (region.trim().left() - region.trimmedRight()) / 2.0;
        double offsetY = (region.trimmedBottom() - region.trim().top()) / 2.0;
        string("spriteOffset", pair(offsetX, offsetY));
        string("spriteSize", size);
        string(
                "spriteSourceSize",
                pair(region.trim().sourceWidth(), region.trim().sourceHeight()));
        string("textureRect", "{" + pair(region.x(), region.y()) + "," + size + "}");
        flag("textureRotated", region.degrees() != 0);
        close();
    }

    private void openDictionary(String key) throws XMLStreamException {
        element("key", key);
        open("dict");
    }

    private void string(String key, String value) throws XMLStreamException {
        element("key", key);
        element("string", value);
    }

    private void flag(String key, boolean value) throws XMLStreamException {
        element("key", key);
        empty(Boolean.toString(value));
    }

    private static String pair(double x, double y) {
        return "{" + Decimals.format(x, 6) + "," + Decimals.format(y, 6) + "}";
    }

    static void writeStarling(Descriptor descriptor, Outputs outputs, Diagnostics diagnostics) {
        writeEachPage(descriptor, outputs, diagnostics, XmlDescriptors::textureAtlas);
        warnOfTextOrder(descriptor, diagnostics);
    }

    private void textureAtlas(Page page, List<Region> regions) throws XMLStreamException {
        open("TextureAtlas");
        attribute("imagePath", page.file());
        for (Region region : regions) {
            subTexture(region);
        }
        close();
    }

    private void subTexture(Region region) throws XMLStreamException {
        Region.Trim trim = region.trim();
        empty("SubTexture");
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
    }

    private void attribute(String name, Object value) throws XMLStreamException {
        xml.writeAttribute(name, value.toString());
    }

    private void open(String name) throws XMLStreamException {
        newLine();
        xml.writeStartElement(name);
        depth++;
    }

    private void close() throws XMLStreamException {
        depth--;
        newLine();
        xml.writeEndElement();
    }

    private void element(String name, String text) throws XMLStreamException {
        newLine();
        xml.writeStartElement(name);
        xml.writeCharacters(text);
        xml.writeEndElement();
    }

    private void empty(String name) throws XMLStreamException {
        newLine();
        xml.writeEmptyElement(name);
    }

    private void newLine() throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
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
}
