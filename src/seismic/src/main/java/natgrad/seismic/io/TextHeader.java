package natgrad.seismic.io;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** SEG-Y's textual headers: 40 lines of 80 characters, which the standard allows in EBCDIC or ASCII. */
final class TextHeader {
    static final int BYTES = 3200;
    private static final int WIDTH = 80;
    private static final Charset EBCDIC = Charset.forName("IBM037");

    private TextHeader() {}

    /** The header at a position, with spaces for control characters. */
    static String read(InputFile file, long position) {
        byte[] bytes = new byte[BYTES];
        file.fill(ByteBuffer.wrap(bytes), position);
        String ebcdic = new String(bytes, EBCDIC);
        String ascii = new String(bytes, StandardCharsets.ISO_8859_1);
        return Printable.of(legible(ebcdic) > legible(ascii) ? ebcdic : ascii);
    }

    static List<String> lines(String text) {
        return IntStream.range(0, BYTES / WIDTH)
                .mapToObj(
                        line -> text.substring(line * WIDTH, (line + 1) * WIDTH).stripTrailing())
                .toList();
    }

    static byte[] encode(List<String> description, int revision) {
        var text = new StringBuilder();
        for (int line = 1; line <= BYTES / WIDTH; line++) {
            String content = switch (line) {
                case 39 -> revision == 2 ? "SEG-Y_REV2.0" : "SEG Y REV1";
                case 40 -> "END TEXTUAL HEADER";
                default ->
                    line <= description.size() ? description.get(line - 1).replaceAll("[^ -~]", "?") : "";
            };
            text.append(String.format(Locale.ROOT, "C%2d %-76.76s", line, content));
        }
        return text.toString().getBytes(EBCDIC);
    }

    private static long legible(String text) {
        return text.chars()
                .filter(c -> c == ' ' || (c < 128 && Character.isLetterOrDigit(c)))
                .count();
    }
}
