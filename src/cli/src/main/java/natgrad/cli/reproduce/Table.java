package natgrad.cli.reproduce;

import java.nio.file.Path;
import natgrad.seismic.io.AtomicFile;
import org.apache.commons.csv.CSVFormat;

/** A CSV file, gathered row by row. */
final class Table {
    private final StringBuilder text = new StringBuilder();

    Table(String... columns) {
        add((Object[]) columns);
    }

    void add(Object... cells) {
        text.append(CSVFormat.DEFAULT.format(cells)).append('\n');
    }

    void save(Path file) {
        AtomicFile.writeString(file, text.toString());
    }
}
