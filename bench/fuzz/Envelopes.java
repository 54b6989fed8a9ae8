import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;

/** Checksums and compression would stop nearly every change at the door, so the fuzzer works inside them. */
final class Envelopes {
    /** Stands for an IDAT chunk whose data is not compressed. */
    private static final String OPEN_DATA = "ROWS";

    private Envelopes() {}

    static byte[] open(byte[] file) throws IOException {
        return spells(file, 1, "PNG") ? rewritePng(file, true) : file;
    }

    static byte[] seal(byte[] file) throws IOException {
        if (spells(file, 1, "PNG")) {
            return rewritePng(file, false);
        }
        return spells(file, 0, "KILN") && file.length >= 16 ? sealKiln(file.clone()) : file;
    }

    private static byte[] rewritePng(byte[] file, boolean opening) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int at = Math.min(8, file.length);
        out.write(file, 0, at);
        while (at + 12 <= file.length) {
            int length = ByteBuffer.wrap(file).getInt(at);
            if (length < 0 || length > file.length - at - 12) {
                break;
            }
            byte[] type = Arrays.copyOfRange(file, at + 4, at + 8);
            ByteArrayInputStream stored = new ByteArrayInputStream(file, at + 8, length);
            boolean recode = spells(type, 0, opening ? "IDAT" : OPEN_DATA);
            byte[] data = (!recode
                            ? stored
                            : opening ? new InflaterInputStream(stored) : new DeflaterInputStream(stored))
                    .readAllBytes();
            ByteBuffer chunk = ByteBuffer.allocate(12 + data.length).putInt(data.length);
            chunk.put(recode ? (opening ? OPEN_DATA : "IDAT").getBytes(StandardCharsets.US_ASCII) : type)
                    .put(data);
            out.write(chunk.putInt(checksum(chunk.array(), 4, 4 + data.length)).array());
            at += 12 + length;
        }
        out.write(file, at, file.length - at);
        return out.toByteArray();
    }

    private static byte[] sealKiln(byte[] file) {
        ByteBuffer bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        int tableEnd = 16 + 16 * bytes.getChar(6);
        if (tableEnd + 4 > file.length) {
            return file;
        }
        int offset = tableEnd + 4;
        for (int entry = 16; entry < tableEnd; entry += 16) {
            int left = file.length - offset;
            int size = entry + 16 == tableEnd ? left : Math.max(0, Math.min(left, bytes.getInt(entry + 8)));
            bytes.putInt(entry + 8, size).putInt(entry + 12, checksum(file, offset, size));
            offset += size;
        }
        bytes.putInt(tableEnd, checksum(file, 0, tableEnd));
        return file;
    }

    private static int checksum(byte[] bytes, int offset, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }

    private static boolean spells(byte[] bytes, int at, String text) {
        return at + text.length() <= bytes.length
                && new String(bytes, at, text.length(), StandardCharsets.ISO_8859_1).equals(text);
    }
}
