package natgrad.seismic.io;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import natgrad.core.InputException;

/** The strings of a SEG-2 descriptor block. Each is a keyword and its value, such as {@code DELAY -0.010}. */
final class Seg2Strings {
    final List<String> lines = new ArrayList<>();

    private final Map<String, String> values = new HashMap<>();

    /** Each string comes after two bytes that give the distance to the next. A distance of zero ends them. */
    Seg2Strings(ByteBuffer block, int start) {
        for (int at = start; at + Short.BYTES <= block.limit(); ) {
            int length = Short.toUnsignedInt(block.getShort(at));
            if (length < Short.BYTES || at + length > block.limit()) {
                break;
            }
            String text = StandardCharsets.ISO_8859_1
                    .decode(block.slice(at + Short.BYTES, length - Short.BYTES))
                    .toString();
            String line = Printable.of(text.split("\0", 2)[0]).strip();
            String[] parts = line.toUpperCase(Locale.ROOT).split(" +", 2);
            values.putIfAbsent(parts[0], parts.length > 1 ? parts[1] : "");
            lines.add(line);
            at += length;
        }
    }

    /** In capitals, and empty if the keyword is missing. */
    String text(String keyword) {
        return values.getOrDefault(keyword, "");
    }

    /** Some instruments write decimal commas. */
    double[] numbers(String keyword) {
        String text = text(keyword).replaceAll("(?<=\\d),(?=\\d)", text(keyword).contains(".") ? " " : ".");
        try {
            double[] numbers = Arrays.stream(text.split("[ ,;]+"))
                    .filter(word -> !word.isEmpty())
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            if (Arrays.stream(numbers).allMatch(Double::isFinite)) {
                return numbers;
            }
        } catch (NumberFormatException _) {
            // Refused below.
        }
        throw new InputException(
                "its %s is '%s', which is not a number.", keyword, Printable.abridged(text(keyword), 40));
    }

    OptionalDouble number(String keyword) {
        return Arrays.stream(numbers(keyword)).findFirst();
    }

    /** The first of these keywords that holds a whole number, or else 0. Crews also put names there. */
    int count(String... keywords) {
        return Arrays.stream(keywords)
                .map(this::text)
                .filter(text -> text.matches("[+-]?\\d{1,9}([.,]0*)?"))
                .mapToInt(text -> Integer.parseInt(text.replaceFirst("[.,].*", "")))
                .findFirst()
                .orElse(0);
    }
}
