package dev.kiln.atlas;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Source;
import dev.kiln.text.TextEncoding;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.helpers.LocatorImpl;

/** An element of an XML file, with its place. Parsing reads nothing but that file. */
@Internal
public record XmlElement(
        String tag, Map<String, String> attributes, StringBuilder text, List<XmlElement> children, Location where) {

    /** The root element. Throws {@link AssetException}. */
    public static XmlElement parse(Source source) {
        String text = TextEncoding.decode(source);
        // Engines allow blank lines before the declaration, which XML does not.
        String markup = text.stripLeading();
        long skippedLines = text.chars()
                .limit(text.length() - markup.length())
                .filter(character -> character == '\n')
                .count();
        TreeBuilder builder = new TreeBuilder(source.file(), (int) skippedLines);
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
            factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
            factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
            SAXParser parser = factory.newSAXParser();
            parser.setProperty("http://apache.org/xml/properties/locale", Locale.ROOT);
            parser.setProperty("http://xml.org/sax/properties/declaration-handler", builder);
            parser.parse(new InputSource(new StringReader(markup)), builder);
        } catch (SAXException | IOException e) {
            throw new AssetException(
                    Rule.MALFORMED_FILE,
                    e instanceof SAXParseException fault ? builder.atLine(fault.getLineNumber()) : source.location(),
                    "the XML does not parse: " + String.valueOf(e.getMessage()).replaceAll("\\.$", ""),
                    "Export it again.");
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
        return builder.open.getFirst().children.get(0);
    }

    AssetException fault(String problem) {
        return new AssetException(Rule.MALFORMED_FILE, where, problem, "");
    }

    private static final class TreeBuilder extends DefaultHandler2 {
        private final Path file;
        private final int skippedLines;
        private final Deque<XmlElement> open = new ArrayDeque<>();
        private Locator locator = new LocatorImpl();

        TreeBuilder(Path file, int skippedLines) {
            this.file = file;
            this.skippedLines = skippedLines;
            open.add(new XmlElement("", Map.of(), new StringBuilder(), new ArrayList<>(), Location.of(file)));
        }

        Location atLine(int line) {
            return Location.atLine(file, skippedLines + Math.max(1, line));
        }

        @Override
        public void setDocumentLocator(Locator given) {
            locator = given;
        }

        @Override
        public void startElement(String uri, String localName, String tag, Attributes given) {
            Map<String, String> attributes = new HashMap<>();
            for (int i = 0; i < given.getLength(); i++) {
                attributes.put(given.getQName(i), given.getValue(i));
            }
            Location where = atLine(locator.getLineNumber());
            XmlElement element = new XmlElement(tag, attributes, new StringBuilder(), new ArrayList<>(), where);
            open.getLast().children.add(element);
            open.add(element);
        }

        @Override
        public void endElement(String uri, String localName, String tag) {
            open.removeLast();
        }

        @Override
        public void characters(char[] characters, int start, int length) {
            open.getLast().text.append(characters, start, length);
        }

        @Override
        public void internalEntityDecl(String name, String value) throws SAXException {
            throw new SAXParseException("it declares the entity \"" + name + "\", and an atlas may have none", locator);
        }

        @Override
        public void externalEntityDecl(String name, String publicId, String systemId) throws SAXException {
            internalEntityDecl(name, systemId);
        }
    }
}
