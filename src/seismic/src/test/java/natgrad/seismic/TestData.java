package natgrad.seismic;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** The public models, surveys and reference results, which are kept outside the repository. */
public final class TestData {
    private TestData() {}

    /** A file in the folder that the property {@code natgrad.data} names. Skips the test if there is no such folder. */
    public static Path path(String relative) {
        Path folder = Path.of(System.getProperty("natgrad.data", "../shared/data"));
        assumeTrue(Files.isDirectory(folder), "Skipped: the test data is not in " + folder + ". Set -Dnatgrad.data.");
        return folder.resolve(relative);
    }
}
