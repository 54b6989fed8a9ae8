package dev.kiln.json;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Limit;
import dev.kiln.io.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Builds a {@link Json} tree from Jackson's tokens, within Kiln's limits. */
final class JsonReader {
    static final JsonFactory STRICT = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();
    static final JsonFactory WITH_COMMENTS = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    /** Roughly what a value costs in the tree, to refuse a document before it exhausts the heap. */
    private static final int BYTES_PER_VALUE = 120;

    private final JsonParser parser;
    private final Path file;
    private long treeBytes;

    private JsonReader(JsonParser parser, Path file) {
        this.parser = parser;
        this.file = file;
    }

    static Json read(JsonFactory factory, Source source) {
        source.requireContent();
        Limit.TEXT_BYTES.check(source.bytes().length, source.location());
        try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), source.bytes())) {
            return new JsonReader(parser, source.file()).document();
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            throw malformed(source.file(), at == null ? 1 : Math.max(1, at.getLineNr()), plainWords(e));
        }
    }

    static boolean startsObject(Source source) {
        try (JsonParser parser = STRICT.createParser(ObjectReadContext.empty(), source.bytes())) {
            return parser.nextToken() == JsonToken.START_OBJECT;
        } catch (JacksonException e) {
            return false;
        }
    }

    /** Jackson's message without its advice on parser features and its second location. */
    private static String plainWords(JacksonException e) {
        String message = e.getOriginalMessage()
                .replaceAll(
                        "(?s)(: maybe a |: enable |\\s*\\((start marker|for \\w+ starting|not recog|consider)).*", "");
        return message.substring(0, 1).toLowerCase(Locale.ROOT) + message.substring(1);
    }

    private static AssetException malformed(Path file, int line, String problem) {
        return new AssetException(
                Rule.MALFORMED_FILE,
                Location.atLine(file, line),
                "broken JSON: " + problem,
                problem.contains("UTF-") ? "Save the file as UTF-8." : "Mend it or export it again.");
    }

    private Json document() {
        if (parser.nextToken() == null) {
            throw malformed(file, 1, "the file is empty");
        }
        Json root = fill(new Json(file, null, "", line()), 1);
        if (parser.nextToken() != null) {
            throw malformed(file, line(), "there is more text after the document's end");
        }
        return root;
    }

    private int line() {
        return parser.currentTokenLocation().getLineNr();
    }

    private Json fill(Json node, int depth) {
        if (depth > Limit.JSON_DEPTH.most()) {
            Limit.JSON_DEPTH.check(depth, Location.atLine(file, line()));
        }
        spend(BYTES_PER_VALUE);
        return node.holding(
                switch (parser.currentToken()) {
                    case START_OBJECT -> object(node, depth);
                    case START_ARRAY -> array(node, depth);
                    case VALUE_STRING -> parser.getString();
                    case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
                    case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
                    default -> null;
                });
    }

    private void spend(int bytes) {
        long before = treeBytes;
        treeBytes += bytes;
        if (before >> 20 != treeBytes >> 20) {
            Limit.checkHeap(treeBytes, Location.atLine(file, line()));
        }
    }

    private Map<String, Json> object(Json node, int depth) {
        Map<String, Json> members = new LinkedHashMap<>(8);
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            Json member = node.child(name, line(), null);
            parser.nextToken();
            if (members.put(name, fill(member, depth + 1)) != null) {
                throw member.fault(
                        Rule.NAME_DUPLICATE,
                        "the key \"" + name + "\" appears twice in one object",
                        "Readers disagree on which one counts: rename or remove one.");
            }
        }
        return members;
    }

    /** Most of an asset is arrays of numbers, which are kept flat. */
    private Object array(Json node, int depth) {
        double[] numbers = new double[8];
        int count = 0;
        JsonToken token = parser.nextToken();
        for (; token.isNumeric(); token = parser.nextToken()) {
            if (count == numbers.length) {
                spend(2 * Double.BYTES * count);
                numbers = Arrays.copyOf(numbers, 2 * count);
            }
            numbers[count++] = parser.getDoubleValue();
        }
        if (token == JsonToken.END_ARRAY) {
            return Arrays.copyOf(numbers, count);
        }
        List<Json> elements = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            spend(BYTES_PER_VALUE);
            elements.add(node.child(Integer.toString(i), line(), numbers[i]));
        }
        for (; token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            elements.add(fill(node.child(Integer.toString(elements.size()), line(), null), depth + 1));
        }
        return elements;
    }
}
