package natgrad.seismic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.core.InputException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceFileTest {
    @TempDir
    Path folder;

    private TraceFile open(SegyBytes bytes, Overrides overrides) throws IOException {
        return TraceFile.open(bytes.save(folder.resolve("a.sgy")), overrides);
    }

    @ParameterizedTest
    @CsvSource({"-100,1234.56", "0,123456", "10,1234560"})
    void coordinatesAndElevationsHaveTheirOwnScalars(int scalar, double expected) throws IOException {
        var bytes = new SegyBytes(1, 1)
                .int32(0, 73, 123456)
                .int16(0, 71, scalar)
                .int32(0, 41, -305)
                .int16(0, 69, -10);
        try (TraceFile file = open(bytes, Overrides.NONE)) {
            assertThat(file.header(0).metres(HeaderField.SOURCE_X)).isEqualTo(expected);
            assertThat(file.header(0).metres(HeaderField.RECEIVER_ELEVATION)).isEqualTo(-30.5);
        }
    }

    @ParameterizedTest
    @CsvSource({"1,,15", "5,,30", "1,ieee,30", "5,ibm,15", "0,ibm,15"})
    void theFormatCanBeOverridden(int code, String format, float expected) throws IOException {
        var bytes = new SegyBytes(1, 1).file16(3225, code).int32(0, 241, 0x41F00000);
        try (TraceFile file = open(bytes, format == null ? Overrides.NONE : Overrides.NONE.withFormat(format))) {
            assertThat(file.trace(0)).containsExactly(expected);
        }
    }

    @Test
    void headerBytesAndUnitsCanBeOverridden() throws IOException {
        var bytes = new SegyBytes(1, 1)
                .int32(0, 73, 7)
                .int32(0, 189, 1000)
                .int16(0, 233, -20)
                .int32(0, 77, 9);
        Overrides overrides = Overrides.NONE
                .withHeader("source_x", "189")
                .withHeader("receiver_x", "233:2")
                .withHeader("source_y", "0")
                .withUnits("feet");
        try (TraceFile file = open(bytes, overrides)) {
            assertThat(Stream.of(HeaderField.SOURCE_X, HeaderField.RECEIVER_X, HeaderField.SOURCE_Y)
                            .map(file.header(0)::metres))
                    .containsExactly(304.8, -6.096, 0.0);
        }
        assertThatThrownBy(() -> overrides.withHeader("source_x", "238")).hasMessageContaining("within bytes 1 to 240");
        assertThatThrownBy(() -> overrides.withHeader("sorce_x", "1")).hasMessageContaining("source_x");
    }

    @Property(tries = 2000, seed = "2")
    void ibmFloatsAreRoundedOnce(
            @ForAll boolean negative,
            @ForAll @IntRange(max = 127) int exponent,
            @ForAll @IntRange(max = 0xFFFFFF) int fraction) {
        BigDecimal exact = BigDecimal.valueOf(negative ? -fraction : fraction)
                .multiply(new BigDecimal(Math.pow(16, exponent - 70)));
        float[] value = new float[1];
        new TraceDecoder(SampleFormat.IBM, 1)
                .decode(
                        ByteBuffer.allocate(4).putInt((negative ? 1 << 31 : 0) | (exponent << 24) | fraction),
                        0,
                        value,
                        0);
        assertThat(value[0] + 0f).isEqualTo(exact.floatValue() + 0f);
    }

    @ParameterizedTest
    @CsvSource({
        "INT24,fffffe,-2",
        "UINT24,fffffe,16777214",
        "UINT8,fe,254",
        "UINT32,80000000,2147483648",
        "UINT64,8000000000000000,9223372036854775808",
        "INT64,fffffffffffffffe,-2"
    })
    void readsRareIntegersInEitherOrder(SampleFormat format, String hex, float expected) {
        byte[] big = HexFormat.of().parseHex(hex);
        byte[] little = new byte[big.length];
        IntStream.range(0, big.length).forEach(i -> little[i] = big[big.length - 1 - i]);
        float[] values = new float[2];
        format.decode(ByteBuffer.wrap(big), 0, values, 0, 1);
        format.decode(ByteBuffer.wrap(little).order(ByteOrder.LITTLE_ENDIAN), 0, values, 1, 1);
        assertThat(values).containsExactly(expected, expected);
    }

    @Test
    void theFastIbmDecoderEqualsThePlainOneAtEveryExponent() {
        int[] fractions = {0, 1, 0x0FFFFF, 0x100000, 0x800001, 0xFFFFFF};
        for (int top = 0; top < 256; top++) {
            ByteBuffer bytes = ByteBuffer.allocate(4 * fractions.length);
            for (int fraction : fractions) {
                bytes.putInt((top << 24) | fraction);
            }
            for (int count : new int[] {1, fractions.length}) {
                float[] fast = new float[count];
                float[] plain = new float[count];
                new TraceDecoder(SampleFormat.IBM, count).decode(bytes, 0, fast, 0);
                SampleFormat.IBM.decode(bytes, 0, plain, 0, count);
                assertThat(fast).isEqualTo(plain);
            }
        }
    }

    @Test
    void nanIsRefusedWithItsPosition() throws IOException {
        try (TraceFile file = open(new SegyBytes(3, 5).sample(1, 3, Float.NaN), Overrides.NONE)) {
            assertThatThrownBy(() -> file.read(0, 3))
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll("a.sgy", "sample 4 of trace 2 is NaN");
            assertThat(Inspection.of(file.path(), Overrides.NONE, null).facts())
                    .containsEntry("NaN or infinite", "1, the first at trace 2, sample 4")
                    .containsEntry("zero traces", "2");
        }
    }

    @Test
    void aFileThatIsCutShortIsRefused() throws IOException {
        Path path = Files.write(
                folder.resolve("cut.sgy"), Arrays.copyOf(new SegyBytes(3, 10).bytes(), 3600 + 2 * 280 + 17));
        assertThatThrownBy(() -> TraceFile.open(path))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("cut.sgy", "2 traces", "17 bytes over", "cut short");
    }

    @Test
    void theCountOfSamplesThatFitsTheFileWins() throws IOException {
        // 80 samples would fit too, as two traces.
        try (TraceFile file = open(new SegyBytes(4, 10).file16(3221, 80), Overrides.NONE)) {
            assertThat(file.samples()).isEqualTo(10);
        }
    }

    @Test
    void tracesOfUnequalLengthAreRefused() throws IOException {
        try (TraceFile file = open(new SegyBytes(3, 10).int16(2, 115, 9), Overrides.NONE)) {
            assertThatThrownBy(() -> file.read(0, 3)).hasMessageContaining("trace 3 has 9 samples");
        }
    }

    @Test
    void twoSampleIntervalsAreRefusedUntilOneIsGiven() throws IOException {
        var bytes = new SegyBytes(1, 1).file16(3217, 2000);
        try (TraceFile file = open(bytes, Overrides.NONE)) {
            assertThatThrownBy(file::interval).hasMessageContainingAll("2.0 ms", "4.0 ms", "Set the interval");
        }
        try (TraceFile file = open(bytes, Overrides.NONE.withInterval(0.002))) {
            assertThat(file.interval()).isEqualTo(0.002);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, -1})
    void revisionTwoTrailersAreNotTraces(int trailers) throws IOException {
        var bytes = new SegyBytes(2, 20).file16(3501, 0x0200).file32(3517, 2).file32(3529, trailers);
        Path path = Files.write(bytes.save(folder.resolve("a.sgy")), new byte[3200], StandardOpenOption.APPEND);
        assertThat(ModelFile.read(path, null).shape()).containsExactly(2, 20);
    }

    @Test
    void findsTheByteOrderOfSuWhenTheSampleCountReadsAlikeInBoth() throws IOException {
        for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
            Path path = new SegyBytes(2, 0x0404, order).sample(1, 0, 1.5f).save(folder.resolve("a.su"));
            assertThat(ModelFile.read(path, null).values()[0x0404]).isEqualTo(1.5f);
        }
    }

    @Test
    void readsPastTwoToThe31SamplesInPieces() throws IOException {
        int traces = 106_615;
        int samples = 47_397;
        Path path = new SegyBytes(1, samples).save(folder.resolve("sparse.sgy"));
        try (var sparse = new RandomAccessFile(path.toFile(), "rw")) {
            sparse.seek(3600 + traces * (240 + 4L * samples) - 4);
            sparse.writeFloat(42);
        }
        try (TraceFile file = TraceFile.open(path)) {
            assertThat(file.traces()).isEqualTo(traces);
            assertThat(file.trace(traces - 1)[samples - 1]).isEqualTo(42);
            assertThatThrownBy(() -> file.read(0, traces))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("5,053,231,155 values");
        }
    }

    @Test
    void threadsReadAnyTracesAtOnce() throws IOException {
        var bytes = new SegyBytes(300, 500);
        IntStream.range(0, 300).forEach(trace -> bytes.sample(trace, 499, (float) trace));
        try (TraceFile file = open(bytes, Overrides.NONE)) {
            IntStream.range(0, 300)
                    .parallel()
                    .forEach(trace -> assertThat(file.read(0, trace + 1)[500 * trace + 499])
                            .isEqualTo((float) trace));
        }
    }

    @Test
    void aReadThatIsSplitOverThreadsIsWholeAndReportsTheFirstFault() throws IOException {
        var bytes = new SegyBytes(150, 60_000);
        IntStream.range(0, 150).forEach(trace -> bytes.sample(trace, 7, (float) trace));
        bytes.sample(0, 0, Float.NaN).sample(148, 0, Float.NEGATIVE_INFINITY).sample(149, 0, Float.NaN);
        try (TraceFile file = open(bytes, Overrides.NONE)) {
            float[] values = file.read(1, 147);
            assertThat(IntStream.range(0, 147)).allMatch(trace -> values[trace * 60_000 + 7] == (float) (trace + 1));
            assertThatThrownBy(() -> file.read(1, 149)).hasMessageContaining("trace 149 is -Infinity");
            assertThatThrownBy(() -> file.read(0, 150)).hasMessageContaining("trace 1 is NaN");
        }
    }

    @Test
    void theTextHeaderStaysText() throws IOException {
        try (TraceFile file =
                open(new SegyBytes(1, 1).text("C 1 <script> =SUM(A1) \033[2J\u009b\007 end"), Overrides.NONE)) {
            assertThat(file.text().getFirst()).isEqualTo("C 1 <script> =SUM(A1)  [2J   end");
        }
    }

    @Test
    void binaryDataInTheTextHeaderAreNotShown() throws IOException {
        byte[] noise = new byte[800];
        new Random(1).nextBytes(noise);
        String text = "%-80s%s%s"
                .formatted(
                        "C 1 Tromsø, 25° east",
                        new String(noise, StandardCharsets.ISO_8859_1),
                        "C12 THE END".repeat(7));
        try (TraceFile file = open(new SegyBytes(1, 1).text(text + " ".repeat(2000)), Overrides.NONE)) {
            assertThat(file.text()).startsWith("C 1 Tromsø, 25° east", "(binary data)", "C12 THE END".repeat(7));
        }
    }
}
