package natgrad.seismic.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WeightingTest {
    @Test
    void integerSamplesAreScaledOnceByTheirTraceWeightingFactor(@TempDir Path folder) throws IOException {
        // Three traces of one 32-bit integer. The last one's factor is two spaces of text.
        ByteBuffer bytes =
                ByteBuffer.allocate(3600 + 3 * 244).putShort(3220, (short) 1).putShort(3224, (short) 2);
        short[] powers = {0, 3, 0x2020};
        for (int trace = 0; trace < powers.length; trace++) {
            bytes.putShort(3600 + 244 * trace + 168, powers[trace]).putInt(3600 + 244 * trace + 240, 80);
        }
        Path path = Files.write(folder.resolve("integers.sgy"), bytes.array());
        new Conversion(Overrides.NONE, null, null, false).convert(path, folder.resolve("floats.sgy"));
        try (TraceFile file = TraceFile.open(path);
                TraceFile copy = TraceFile.open(folder.resolve("floats.sgy"));
                TraceFile raw = TraceFile.open(path, Overrides.NONE.withHeader("weighting", "0"))) {
            assertThat(file.read(0, 3)).containsExactly(80, 10, 80).isEqualTo(copy.read(0, 3));
            assertThat(raw.read(0, 3)).containsOnly(80);
        }
    }
}
