package natgrad.seismic.io.csv;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import natgrad.core.InputException;

/**
 * Where a table starts, and which of its cells hold which columns.
 *
 * @param firstLine the index of the first line of data
 * @param width the number of cells in a row
 */
record Heading(char delimiter, int firstLine, int width, Map<Column, Cell> cells) {
    private static final int SEARCHED_LINES = 200;

    record Cell(int index, String unit) {}

    /**
     * Finds the row that names the most columns. A table with no such row is read by position.
     *
     * @param unnamed the columns of a table with no heading, for each width that it may have
     */
    static Heading find(Sheet sheet, List<Column> columns, List<List<Column>> unnamed) {
        Heading best = null;
        for (int line = 0; line < Math.min(SEARCHED_LINES, sheet.lines().size()); line++) {
            for (char delimiter : Sheet.DELIMITERS.toCharArray()) {
                Sheet.Row row = sheet.row(line, delimiter);
                Map<Column, Cell> cells = named(row, columns);
                boolean complete = columns.stream().allMatch(column -> !column.required() || cells.containsKey(column));
                boolean numbers = row.cells().stream().anyMatch(Notation::isNumber);
                if (complete && !numbers && (best == null || cells.size() > best.cells.size())) {
                    best = new Heading(delimiter, line + 1, row.cells().size(), cells);
                }
            }
        }
        return best == null ? byPosition(sheet, columns, unnamed) : best.checked(sheet, columns);
    }

    /** Whether a row is this heading again, as where two files were joined. */
    boolean isRepeatedBy(Sheet.Row row) {
        return cells.entrySet().stream()
                .allMatch(entry -> entry.getKey()
                        .unitIn(row.cell(entry.getValue().index()))
                        .equals(Optional.of(entry.getValue().unit())));
    }

    private static Map<Column, Cell> named(Sheet.Row row, List<Column> columns) {
        Map<Column, Cell> cells = new LinkedHashMap<>();
        for (Column column : columns) {
            for (int index = 0; index < row.cells().size(); index++) {
                int at = index;
                column.unitIn(row.cell(index)).ifPresent(unit -> cells.putIfAbsent(column, new Cell(at, unit)));
            }
        }
        return cells;
    }

    private Heading checked(Sheet sheet, List<Column> columns) {
        Sheet.Row row = sheet.row(firstLine - 1, delimiter);
        for (Column column : columns) {
            if (row.cells().stream()
                            .filter(cell -> column.unitIn(cell).isPresent())
                            .count()
                    > 1) {
                throw sheet.refusal(
                        "line %d has two columns that could be %s. Rename or remove one.", row.line(), column.name());
            }
        }
        cells.forEach((column, cell) -> {
            if (column.scale(cell.unit()).isEmpty()) {
                throw sheet.refusal(
                        "line %d: '%s' is not a unit of %s. Use one of %s.",
                        row.line(),
                        cell.unit(),
                        column.name(),
                        new TreeSet<>(column.units().keySet()));
            }
        });
        // Numbers above the heading would be dropped with the title.
        for (int line = 0; line < firstLine - 1; line++) {
            List<String> above = sheet.row(line, delimiter).cells();
            if (above.size() == width && above.stream().allMatch(Notation::isNumber)) {
                throw sheet.refusal(
                        "line %d has numbers above the heading on line %d. Put the heading first.",
                        line + 1, firstLine);
            }
        }
        return this;
    }

    private static Heading byPosition(Sheet sheet, List<Column> columns, List<List<Column>> unnamed) {
        for (int line = 0; line < Math.min(SEARCHED_LINES, sheet.lines().size()); line++) {
            for (List<Column> order : unnamed) {
                for (char delimiter : Sheet.DELIMITERS.toCharArray()) {
                    List<String> cells = sheet.row(line, delimiter).cells();
                    if (cells.size() == order.size()
                            && cells.stream().allMatch(Notation::isNumber)
                            && !sheet.lines().get(line).startsWith("#")) {
                        requireOnlyTitlesAbove(sheet, line, delimiter, order.size(), columns);
                        return new Heading(
                                delimiter,
                                line,
                                order.size(),
                                IntStream.range(0, order.size())
                                        .boxed()
                                        .collect(Collectors.toMap(order::get, index -> new Cell(index, ""))));
                    }
                }
            }
        }
        throw noHeading(sheet, "it has no table that can be read", columns);
    }

    /** A row as wide as the table is a heading that lacks a column, and a row with a number is damaged data. */
    private static void requireOnlyTitlesAbove(
            Sheet sheet, int firstLine, char delimiter, int width, List<Column> columns) {
        for (int line = 0; line < firstLine; line++) {
            Sheet.Row row = sheet.row(line, delimiter);
            boolean comment = sheet.lines().get(line).startsWith("#");
            boolean naming = row.cells().size() == width
                    && (width > 1 || !named(row, columns).isEmpty());
            if (naming
                    || (!comment
                            && (row.cell(0).matches("(?is)[-+.]?\\d.*|nan|-?inf")
                                    || row.cells().stream().anyMatch(Notation::isNumber)))) {
                throw noHeading(
                        sheet, "line " + row.line() + " is neither a full heading nor a row of numbers", columns);
            }
        }
    }

    private static InputException noHeading(Sheet sheet, String cause, List<Column> columns) {
        return sheet.refusal(
                "%s. Start with a row that names the columns: %s.",
                cause,
                columns.stream()
                        .map(column -> column.name() + (column.required() ? "" : " (optional)"))
                        .collect(Collectors.joining(", ")));
    }
}
