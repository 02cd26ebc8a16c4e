package natgrad.seismic.io.csv;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import natgrad.core.InputException;

/** Columns of numbers, from a table as people and spreadsheets save it. One notation must fit the whole table. */
final class NumberTable {
    private final Sheet sheet;
    private final Heading heading;
    private final List<Sheet.Row> rows;
    private final Notation notation;

    NumberTable(Path path, List<Column> columns, List<List<Column>> unnamed) {
        sheet = Sheet.read(path);
        Heading found = Heading.find(sheet, columns, unnamed);
        heading = found;
        rows = sheet.rows(found.firstLine(), sheet.lines().size(), found.delimiter()).stream()
                .filter(row -> !row.isBlank() && !found.isRepeatedBy(row))
                .toList();
        if (rows.isEmpty()) {
            throw sheet.refusal("it has a heading but no rows.");
        }
        for (Sheet.Row row : rows) {
            if (row.cells().size() > heading.width()) {
                throw refusal(
                        row,
                        "it has " + row.cells().size() + " cells, but the table has " + heading.width()
                                + " columns. Name every column, and keep the delimiter out of numbers.");
            }
        }
        notation = notation();
    }

    /** A column's values in SI units, if the table has it. */
    Optional<double[]> values(Column column) {
        return Optional.ofNullable(heading.cells().get(column)).map(cell -> {
            double scale = column.scale(cell.unit()).orElseThrow();
            return rows.stream()
                    .mapToDouble(row -> scale * notation.parse(row.cell(cell.index())))
                    .toArray();
        });
    }

    int width() {
        return heading.width();
    }

    InputException refusal(int row, String cause) {
        return refusal(rows.get(row), cause);
    }

    private InputException refusal(Sheet.Row row, String cause) {
        return sheet.refusal("line %d: %s", row.line(), cause);
    }

    private record Entry(Sheet.Row row, Column column, String text) {
        String quoted() {
            return "'" + (text.length() > 40 ? text.substring(0, 40) + "..." : text) + "'";
        }
    }

    private Optional<Entry> first(Predicate<String> test) {
        return rows.stream()
                .flatMap(row -> heading.cells().entrySet().stream()
                        .map(cell -> new Entry(
                                row, cell.getKey(), row.cell(cell.getValue().index()))))
                .filter(entry -> test.test(entry.text()))
                .findFirst();
    }

    private Notation notation() {
        Optional<Entry> notPoint = first(text -> Double.isNaN(Notation.POINT.parse(text)));
        Optional<Entry> notComma = first(text -> Double.isNaN(Notation.COMMA.parse(text)));
        if (notPoint.isPresent() && notComma.isPresent()) {
            throw first(text -> !Notation.isNumber(text))
                    .map(entry -> refusal(
                            entry.row(),
                            entry.column().name()
                                    + (entry.text().isEmpty()
                                            ? " is empty."
                                            : " is " + entry.quoted() + ", not a number.")))
                    .orElseGet(() -> refusal(
                            notPoint.get().row(),
                            notPoint.get().quoted() + " has a decimal comma, but "
                                    + notComma.get().quoted() + " on line "
                                    + notComma.get().row().line() + " has a point. Use one of them."));
        }
        if (notPoint.isPresent() || notComma.isPresent()) {
            return notPoint.isPresent() ? Notation.COMMA : Notation.POINT;
        }
        // Semicolons come from places where a point may stand between thousands.
        first(text -> text.contains(",") || (heading.delimiter() == ';' && text.contains(".")))
                .ifPresent(entry -> {
                    throw refusal(
                            entry.row(),
                            entry.quoted() + " could be " + Notation.POINT.parse(entry.text()) + " or "
                                    + Notation.COMMA.parse(entry.text())
                                    + ". Save the file with commas between cells, decimal points and no thousands separators.");
                });
        return Notation.POINT;
    }
}
