package natgrad.cli.report;

import java.nio.file.Path;
import natgrad.seismic.io.AtomicFile;
import org.apache.commons.csv.CSVFormat;

/** A CSV file, gathered row by row. */
public final class Table {
    private final StringBuilder text = new StringBuilder();

    public Table(String... columns) {
        add((Object[]) columns);
    }

    public void add(Object... cells) {
        text.append(CSVFormat.DEFAULT.format(cells)).append('\n');
    }

    public void save(Path file) {
        AtomicFile.writeString(file, text.toString());
    }
}
