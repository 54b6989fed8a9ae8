package dev.kiln.pipeline.bundle;

import dev.kiln.atlas.AtlasSyntax;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.text.TextEncoding;
import java.io.StringReader;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * Where a kind of text file names other files. The places are found in the bytes, so that a name can be changed with
 * all else left as it is.
 */
enum ReferenceSyntax {
    /** A page's name follows a blank line, or the fields at the top of the file. */
    SPINE_ATLAS("(?:\\A(?:\\xEF\\xBB\\xBF)?(?:[^:\\r\\n]*+:[^\\r\\n]*+\\R)*+|(?>\\r\\n|\\r|\\n)[ \\t]*+[\\r\\n])"
            + "\\s*+([^:\\r\\n]*[^:\\s])[ \\t]*+(?![^\\r\\n])"),
    JSON_ATLAS("\"(?:image|imagePath|file|related_multi_packs)\"\\s*+:\\s*+"
            + "(\"(?:[^\"\\\\]++|\\\\.)*+\"|\\[(?:[\\s,]*+\"(?:[^\"\\\\]++|\\\\.)*+\")*+)"),
    /** Cocos, Starling and bitmap fonts. */
    XML("(?:[tT]extureFileName</key>\\s*+<string>|\\s(?:imagePath|file)=\")([^<\"]++)"),
    BITMAP_FONT("(?m)^page [^\\r\\n]*?file=\"([^\"]++)"),
    /** A URL, or a bare string after {@code @import} or among the candidates of an {@code image-set}. */
    CSS("(?i)(?:url\\(\\s*+[\"']?+|(?:@import|image-set\\(|(?:\\d(?:x|dppx|dpi)|type\\([^)]*+\\))\\s*+,)\\s*+[\"'])"
            + "(?![/#])([^\"')?#:]++)[\"')?#]");

    private static final Set<String> TEXT_EXTENSIONS = Set.of("atlas", "txt", "json", "xml", "plist", "fnt");
    private static final Pattern JSON_STRING = Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)++)\"");
    private static final Pattern COMMA_PART = Pattern.compile("([^,\"]++)");

    /** A file's name, and the offset in bytes just past where it is written. */
    record Reference(String name, int end) {}

    private final Pattern places;

    ReferenceSyntax(String places) {
        this.places = Pattern.compile(places);
    }

    /** Empty for a file that names no others. Throws an {@code AssetException} for JSON that does not parse. */
    static Optional<ReferenceSyntax> of(Source file) {
        String extension = FileNames.extension(file.file());
        if (!TEXT_EXTENSIONS.contains(extension)) {
            return extension.equals("css") ? Optional.of(CSS) : Optional.empty();
        }
        if (!extension.equals("txt") && Json.startsObject(file)) {
            return AtlasSyntax.ofJson(Json.of(file)).map(atlas -> JSON_ATLAS);
        }
        String text = TextEncoding.decodeHead(file).stripLeading();
        if (text.startsWith("<") && text.contains("<font") && text.contains("<pages")) {
            return Optional.of(XML);
        }
        if (extension.equals("fnt")) {
            return Optional.of(BITMAP_FONT);
        }
        return AtlasSyntax.ofText(file).map(atlas -> atlas == AtlasSyntax.SPINE ? SPINE_ATLAS : XML);
    }

    List<Reference> findIn(Source file) {
        // One character for each byte. Every syntax here is ASCII, whatever the names are.
        String bytes = new String(file.bytes(), StandardCharsets.ISO_8859_1);
        // Laya's JSON has all its pages in one string.
        Pattern parts = FileNames.extension(file.file()).equals("atlas") ? COMMA_PART : JSON_STRING;
        List<Reference> found = new ArrayList<>();
        for (Matcher place = places.matcher(bytes); place.find(); ) {
            if (this != JSON_ATLAS) {
                found.add(referenceAt(place, file));
                continue;
            }
            for (Matcher part = parts.matcher(bytes).region(place.start(1), place.end(1)); part.find(); ) {
                found.add(referenceAt(part, file));
            }
        }
        return found;
    }

    private Reference referenceAt(Matcher match, Source file) {
        String written =
                new String(file.bytes(), match.start(1), match.end(1) - match.start(1), StandardCharsets.UTF_8);
        return new Reference(unescaped(written, file), match.end(1));
    }

    private String unescaped(String written, Source file) {
        try {
            return switch (this) {
                case SPINE_ATLAS, BITMAP_FONT -> written;
                case JSON_ATLAS ->
                    Json.of(Source.ofText(file.file(), "{\"\":\"" + written + "\"}"))
                            .get("")
                            .asString();
                case XML -> xmlText(written);
                case CSS -> URLDecoder.decode(written.replace("+", "%2B"), StandardCharsets.UTF_8);
            };
        } catch (XMLStreamException | IllegalArgumentException e) {
            // A stray "&" or "%" stands for itself.
            return written;
        }
    }

    private static String xmlText(String written) throws XMLStreamException {
        XMLStreamReader reader =
                XMLInputFactory.newDefaultFactory().createXMLStreamReader(new StringReader("<a>" + written + "</a>"));
        reader.nextTag();
        return reader.getElementText();
    }
}
