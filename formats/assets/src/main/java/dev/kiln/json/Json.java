package dev.kiln.json;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value that knows its place in its file. A member that is not there is a value too, {@link #isAbsent absent},
 * so that {@code bone.get("x").asFloat(0)} reads a field with a default. Accessors throw an {@link AssetException}
 * that names the place when the type is wrong, or when a value with no default is absent.
 */
@Internal
public final class Json {
    private final Path file;
    private final @Nullable Json parent;
    private final String key;
    private final int line;

    /** A Map, a List, a double[] (an array of numbers only), a String, a Double, a Boolean, or null. */
    private @Nullable Object value;

    Json(Path file, @Nullable Json parent, String key, int line) {
        this.file = file;
        this.parent = parent;
        this.key = key;
        this.line = line;
    }

    Json child(String childKey, int childLine, @Nullable Object content) {
        return new Json(file, this, childKey, childLine).holding(content);
    }

    Json holding(@Nullable Object content) {
        value = content;
        return this;
    }

    /** Its member name, or its array index as text. */
    public String key() {
        return key;
    }

    public Location location() {
        return Location.inJson(file, line, pointer());
    }

    private String pointer() {
        return parent == null
                ? ""
                : parent.pointer() + "/" + key.replace("~", "~0").replace("/", "~1");
    }

    /** Whether it is missing or {@code null}. */
    public boolean isAbsent() {
        return value == null;
    }

    public boolean isObject() {
        return value instanceof Map;
    }

    public boolean isArray() {
        return value instanceof List || value instanceof double[];
    }

    public boolean isString() {
        return value instanceof String;
    }

    public boolean isNumber() {
        return value instanceof Double;
    }

    public boolean isBoolean() {
        return value instanceof Boolean;
    }

    /** Whether this is an object with such a member that is not {@code null}. */
    public boolean has(String name) {
        return isObject() && !get(name).isAbsent();
    }

    /** A member of this object. Every member of an absent value is absent. */
    public Json get(String name) {
        Json member = memberMap().get(name);
        return member != null ? member : child(name, line, null);
    }

    /** The members of this object in file order, each with its {@link #key}; none if it is absent. */
    public Collection<Json> members() {
        return Collections.unmodifiableCollection(memberMap().values());
    }

    @SuppressWarnings("unchecked")
    private Map<String, Json> memberMap() {
        if (value != null && !isObject()) {
            throw expected("an object");
        }
        return value == null ? Map.of() : (Map<String, Json>) value;
    }

    /** The elements of this array; none if it is absent. */
    @SuppressWarnings("unchecked")
    public List<Json> elements() {
        if (value instanceof double[] numbers) {
            List<Json> elements = new ArrayList<>(numbers.length);
            for (double number : numbers) {
                elements.add(child(Integer.toString(elements.size()), line, number));
            }
            return elements;
        }
        if (value instanceof List) {
            return Collections.unmodifiableList((List<Json>) value);
        }
        if (value == null) {
            return List.of();
        }
        throw expected("an array");
    }

    public String asString() {
        if (value instanceof String text) {
            return text;
        }
        throw expected("a string");
    }

    public String asString(String fallback) {
        return isAbsent() ? fallback : asString();
    }

    public @Nullable String asStringOrNull() {
        return isAbsent() ? null : asString();
    }

    public boolean asBoolean(boolean fallback) {
        if (value instanceof Boolean flag) {
            return flag;
        }
        if (value == null) {
            return fallback;
        }
        throw expected("true or false");
    }

    /** Always finite, also as a float. */
    public double asDouble() {
        if (value instanceof Double number) {
            return finite(number);
        }
        throw expected("a number");
    }

    public double asDouble(double fallback) {
        return isAbsent() ? fallback : asDouble();
    }

    public float asFloat() {
        return (float) asDouble();
    }

    public float asFloat(float fallback) {
        return isAbsent() ? fallback : asFloat();
    }

    /** A whole number, which may be written as {@code 1.0}. */
    public int asInt() {
        return whole(asDouble());
    }

    public int asInt(int fallback) {
        return isAbsent() ? fallback : asInt();
    }

    /** A new array of this array's numbers. */
    public float[] asFloats() {
        double[] numbers = numbers();
        float[] floats = new float[numbers.length];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = (float) finite(numbers[i]);
        }
        return floats;
    }

    public int[] asInts() {
        return Arrays.stream(numbers()).mapToInt(this::whole).toArray();
    }

    private double[] numbers() {
        if (!isArray()) {
            throw expected("an array of numbers");
        }
        return value instanceof double[] numbers
                ? numbers
                : elements().stream().mapToDouble(Json::asDouble).toArray();
    }

    private double finite(double number) {
        if (!Float.isFinite((float) number)) {
            throw fault(Rule.VALUE_NOT_FINITE, label() + " holds " + number + ", which is no finite 32-bit number", "");
        }
        return number;
    }

    private int whole(double number) {
        if (number != (int) number) {
            throw fault(Rule.MALFORMED_FILE, label() + " holds " + number + " where a whole number belongs", "");
        }
        return (int) number;
    }

    /** A fault at this value's place, to throw. */
    public AssetException fault(Rule rule, String problem, String remedy) {
        return new AssetException(rule, location(), problem, remedy);
    }

    /** The fault of this value not being {@code wanted}, such as "a colour". */
    public AssetException expected(String wanted) {
        return fault(Rule.MALFORMED_FILE, label() + " is " + describe() + ", but must be " + wanted, "");
    }

    private String label() {
        return parent == null ? "the document" : pointer();
    }

    private String describe() {
        if (value == null) {
            return "missing";
        }
        if (value instanceof String text) {
            return "\"" + (text.length() > 40 ? text.substring(0, 40) + "..." : text) + "\"";
        }
        if (isObject()) {
            return "an object";
        }
        return isArray() ? "an array" : value.toString();
    }

    /** The content as JSON, parsed once. Throws {@link AssetException}. */
    public static Json of(Source source) {
        return source.parsed(Json.class, it -> JsonReader.read(JsonReader.STRICT, it));
    }

    /** The content as JSON that people write, with comments and trailing commas. Throws {@link AssetException}. */
    public static Json withComments(Source source) {
        return JsonReader.read(JsonReader.WITH_COMMENTS, source);
    }

    /** Whether the content is text that starts as a JSON object does. */
    public static boolean startsObject(Source source) {
        return JsonReader.startsObject(source);
    }
}
