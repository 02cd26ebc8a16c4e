package natgrad.seismic.io;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Lays out a SEG-2 file byte by byte, apart from the reader. */
final class Seg2Bytes {
    private final ByteOrder order;
    private final byte[] strings;
    private final List<byte[]> traces = new ArrayList<>();

    Seg2Bytes(ByteOrder order, String... strings) {
        this.order = order;
        this.strings = strings(strings);
    }

    private byte[] strings(String... lines) {
        ByteBuffer bytes = ByteBuffer.allocate(1024).order(order);
        for (String line : lines) {
            bytes.putShort((short) (line.length() + 3))
                    .put(line.getBytes(StandardCharsets.ISO_8859_1))
                    .put((byte) 0);
        }
        return Arrays.copyOf(bytes.array(), 4 * (bytes.position() / 4 + 2));
    }

    /** A trace whose stored numbers count from 1. */
    Seg2Bytes trace(int format, int samples, String... lines) {
        ByteBuffer data = ByteBuffer.allocate(Double.BYTES * samples).order(order);
        for (int i = 1; i <= (format == 3 ? samples * 5 / 4 : samples); i++) {
            switch (format) {
                case 1, 3 -> data.putShort((short) i);
                case 2 -> data.putInt(i);
                case 4 -> data.putFloat(i);
                default -> data.putDouble(i);
            }
        }
        return add(format, samples, data.flip(), lines);
    }

    private Seg2Bytes add(int format, int samples, ByteBuffer data, String... lines) {
        byte[] text = strings(lines);
        traces.add(ByteBuffer.allocate(32 + text.length + data.limit())
                .order(order)
                .putShort((short) 0x4422)
                .putShort((short) (32 + text.length))
                .putInt(data.limit())
                .putInt(samples)
                .put((byte) format)
                .position(32)
                .put(text)
                .put(data)
                .array());
        return this;
    }

    byte[] bytes() {
        int at = 32 + 4 * traces.size() + strings.length;
        ByteBuffer file = ByteBuffer.allocate(
                        at + traces.stream().mapToInt(trace -> trace.length).sum())
                .order(order)
                .putShort((short) 0x3A55)
                .putShort((short) 1)
                .putShort((short) (4 * traces.size()))
                .putShort((short) traces.size())
                .put((byte) 1)
                .position(32);
        for (byte[] trace : traces) {
            file.putInt(at);
            at += trace.length;
        }
        file.put(strings);
        traces.forEach(file::put);
        return file.array();
    }
}
