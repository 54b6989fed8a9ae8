package dev.kiln.laya;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes a {@code .mc} clip. */
public final class ClipBytes {
    private final List<String> strings = new ArrayList<>(List.of("ANIMATIONS2D"));
    private final List<Float> numbers = new ArrayList<>();
    private final ByteBuffer tracks = buffer();
    private final ByteBuffer events = buffer();
    private final boolean loops;
    private int trackCount;
    private int eventCount;

    public ClipBytes(float duration, boolean loops) {
        numbers.add(duration);
        this.loops = loops;
    }

    private static ByteBuffer buffer() {
        return ByteBuffer.allocate(1 << 14).order(ByteOrder.LITTLE_ENDIAN);
    }

    private short string(String text) {
        strings.add(text);
        return (short) (strings.size() - 1);
    }

    private short number(Object value) {
        numbers.add(((Number) value).floatValue());
        return (short) (numbers.size() - 1);
    }

    /** The keys are times and values in turn. An empty easing makes them plain. */
    public ClipBytes track(String node, String property, String easing, Object... keys) {
        trackCount++;
        String[] path = node.split("/", -1);
        tracks.putShort((short) path.length);
        Arrays.stream(path).forEach(name -> tracks.putShort(string(name)));
        tracks.putShort((short) 1).putShort(string(property)).putShort((short) (keys.length / 2));
        for (int i = 0; i < keys.length; i += 2) {
            tracks.putShort(number(keys[i])).put((byte) (easing.isEmpty() ? 0 : 1));
            if (!easing.isEmpty()) {
                tracks.putShort(string(easing));
            }
            boolean text = keys[i + 1] instanceof String;
            tracks.put((byte) 0).put((byte) (text ? 1 : 0));
            tracks.putShort(text ? string((String) keys[i + 1]) : number(keys[i + 1]))
                    .put((byte) 0);
        }
        return this;
    }

    public ClipBytes event(double seconds, String name, int whole, String text) {
        eventCount++;
        events.putShort(number(seconds)).putShort(string(name)).putShort((short) 2);
        events.put((byte) 1).putInt(whole).put((byte) 3).putShort(string(text));
        return this;
    }

    public byte[] toBytes() {
        ByteBuffer out = text(buffer(), "LAYAANIMATION2D:01");
        out.putLong(0)
                .putShort((short) 1)
                .putLong(0)
                .putInt(0)
                .putShort((short) strings.size())
                .putShort((short) 0);
        out.putShort((short) numbers.size());
        numbers.forEach(out::putFloat);
        out.putShort((short) 0).put((byte) (loops ? 1 : 0)).putShort((short) 60);
        out.putShort((short) trackCount).put(tracks.array(), 0, tracks.position());
        out.putShort((short) eventCount).put(events.array(), 0, events.position());
        out.putInt(20, out.position());
        strings.forEach(string -> text(out, string));
        return Arrays.copyOf(out.array(), out.position());
    }

    private static ByteBuffer text(ByteBuffer out, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return out.putShort((short) bytes.length).put(bytes);
    }
}
