package natgrad.seismic.io;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** SEG-Y's textual headers: 40 lines of 80 characters, which the standard allows in EBCDIC or ASCII. */
final class TextHeader {
    static final int BYTES = 3200;
    private static final int WIDTH = 80;
    private static final String BINARY = "(binary data)";
    private static final Charset EBCDIC = Charset.forName("IBM037");

    private TextHeader() {}

    /** The header at a position, which is not safe to print. */
    static String read(InputFile file, long position) {
        byte[] bytes = new byte[BYTES];
        file.fill(ByteBuffer.wrap(bytes), position);
        String ebcdic = new String(bytes, EBCDIC);
        String ascii = new String(bytes, StandardCharsets.ISO_8859_1);
        return legible(ebcdic) > legible(ascii) ? ebcdic : ascii;
    }

    /** With spaces for control characters, and one remark for each run of lines that are not text. */
    static List<String> lines(String text) {
        List<String> lines = new ArrayList<>();
        for (int start = 0; start < BYTES; start += WIDTH) {
            String line = text.substring(start, start + WIDTH);
            if (!isBinary(line)) {
                lines.add(Printable.of(line).stripTrailing());
            } else if (lines.isEmpty() || !lines.getLast().equals(BINARY)) {
                lines.add(BINARY);
            }
        }
        return lines;
    }

    /** Text may have a stray byte, or some letters beyond ASCII, but not a quarter of them. */
    private static boolean isBinary(String line) {
        String marks = line.replaceAll("[\\s\\x00]", "");
        int odd = marks.replaceAll("[!-~]", "").length();
        return odd > 1 && 4 * odd > marks.length();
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
