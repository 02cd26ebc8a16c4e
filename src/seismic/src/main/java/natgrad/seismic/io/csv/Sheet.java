package natgrad.seismic.io.csv;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import natgrad.core.InputException;
import natgrad.seismic.io.InputFile;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** The lines of a text table, which can be split into cells at any delimiter. */
record Sheet(Path path, List<String> lines) {
    /** In the order to try: a comma may be a decimal mark, and a space may be padding. */
    static final String DELIMITERS = ";\t|, ";

    static final int MAX_BYTES = 64 << 20;
    private static final Pattern PADDING = Pattern.compile("^\\h+|\\h+$");

    /** A row without its trailing empty cells. Lines count from 1. */
    record Row(int line, List<String> cells) {
        String cell(int index) {
            return index < cells.size() ? cells.get(index) : "";
        }

        boolean isBlank() {
            return cells.isEmpty()
                    || (cells.getFirst().startsWith("#") && !cells.getFirst().matches("#(#+|[A-Z/0]+[!?]|N/A)"));
        }
    }

    static Sheet read(Path path) {
        String text = new String(InputFile.readSmall(path, MAX_BYTES), StandardCharsets.UTF_8);
        var sheet = new Sheet(path, text.replace("\uFEFF", "").lines().toList());
        if (text.indexOf('\0') >= 0) {
            throw sheet.refusal("this is not UTF-8 text. Save it as \"CSV UTF-8\".");
        }
        return sheet;
    }

    /** One line's cells, or none if it cannot be split at this delimiter. */
    Row row(int index, char delimiter) {
        try {
            List<Row> rows = rows(index, index + 1, delimiter);
            return rows.isEmpty() ? new Row(index + 1, List.of()) : rows.getFirst();
        } catch (InputException e) {
            return new Row(index + 1, List.of());
        }
    }

    List<Row> rows(int from, int to, char delimiter) {
        String text = lines.subList(from, to).stream()
                .map(line -> delimiter == ' '
                        ? line.replaceFirst("^#", from + 1 == to ? "" : "#")
                                .strip()
                                .replaceAll("\\s+(?![\\s(\\[])", " ")
                                .replaceAll("\\s+(?=[(\\[])", "")
                        : line)
                .collect(Collectors.joining("\n"));
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .get();
        List<Row> rows = new ArrayList<>();
        int line = from + 1;
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord record : parser) {
                List<String> cells = record.stream()
                        .map(cell -> PADDING.matcher(cell).replaceAll(""))
                        .collect(Collectors.toCollection(ArrayList::new));
                while (!cells.isEmpty() && cells.getLast().isEmpty()) {
                    cells.removeLast();
                }
                rows.add(new Row(line, List.copyOf(cells)));
                line = from + 1 + (int) parser.getCurrentLineNumber();
            }
        } catch (IOException | UncheckedIOException e) {
            throw refusal("line %d has a quotation mark that is not closed, or has text after its closing mark.", line);
        }
        return rows;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    InputException refusal(String format, Object... arguments) {
        return InputFile.refusal(path, format, arguments);
    }
}
