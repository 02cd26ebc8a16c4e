package natgrad.seismic.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.ToIntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import natgrad.core.InputException;
import natgrad.seismic.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged file is read or refused. Any other exception would reach the user as a stack trace. */
@Timeout(120)
class MutationTest {
    private static final int TRIES = Integer.getInteger("natgrad.mutations", 600);
    private static final int[] EXTREMES = {0, 1, 2, 0x7F, 0x80, 0xFF};

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void segy(int revision) throws IOException {
        byte[] bytes = traces().file16(3501, revision << 8).bytes();
        mutate(bytes, "a.sgy", revision, random -> switch (random.nextInt(4)) {
            case 0 -> random.nextInt(3216, 3226);
            case 1 -> random.nextInt(3254, 3300);
            case 2 -> random.nextInt(3500, 3532);
            default -> random.nextInt(3600, bytes.length);
        });
    }

    @Test
    void su() throws IOException {
        byte[] bytes = Files.readAllBytes(traces().save(folder.resolve("a.su")));
        mutate(bytes, "a.su", 3, random -> random.nextInt(random.nextBoolean() ? 120 : bytes.length));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 4})
    void seg2(int format) throws IOException {
        byte[] bytes = new Seg2Bytes(ByteOrder.LITTLE_ENDIAN, "UNITS FEET")
                .trace(
                        format,
                        8,
                        "SAMPLE_INTERVAL 0.001",
                        "DELAY -0.01",
                        "SOURCE_LOCATION 5",
                        "RECEIVER_LOCATION 10 2 0")
                .trace(format, 12, "SAMPLE_INTERVAL 0.001", "DESCALING_FACTOR 2E-3", "RECEIVER_LOCATION 20")
                .bytes();
        mutate(bytes, "a.sg2", 6, random -> random.nextInt(bytes.length));
    }

    @ParameterizedTest
    @ValueSource(strings = {"False", "True "})
    void npy(String fortranOrder) throws IOException {
        Path path = folder.resolve("a.npy");
        Npy.write(path, new NdArray(new int[] {12, 1, 10}, new float[120]));
        String text = Files.readString(path, StandardCharsets.ISO_8859_1).replace("False", fortranOrder);
        mutate(text.getBytes(StandardCharsets.ISO_8859_1), "a.npy", 4, random -> random.nextInt(140));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rev2_trace_ext1.sgy", "ext_text_unknown_count.sgy"})
    void filesWithExtendedHeaders(String name) throws IOException {
        byte[] bytes = Files.readAllBytes(TestData.path("segy/" + name));
        mutate(
                bytes,
                name,
                5,
                random -> random.nextBoolean() ? random.nextInt(3500, 4080) : random.nextInt(3200, bytes.length));
    }

    private static SegyBytes traces() {
        var bytes = new SegyBytes(4, 20);
        IntStream.range(0, 4)
                .forEach(trace -> bytes.int32(trace, 81, 50 * trace).sample(trace, trace, 1));
        return bytes;
    }

    private void mutate(byte[] original, String name, long seed, ToIntFunction<RandomGenerator> place)
            throws IOException {
        var random = new SplittableRandom(seed);
        Path path = folder.resolve(name);
        int refused = 0;
        for (int attempt = 0; attempt < TRIES; attempt++) {
            byte[] bytes = original.clone();
            for (int changes = random.nextInt(1, 4); changes > 0; changes--) {
                int at = place.applyAsInt(random);
                int value = switch (random.nextInt(3)) {
                    case 0 -> EXTREMES[random.nextInt(EXTREMES.length)];
                    case 1 -> '0' + random.nextInt(10);
                    default -> random.nextInt(256);
                };
                Arrays.fill(bytes, at, Math.min(bytes.length, at + (1 << random.nextInt(4))), (byte) value);
            }
            Files.deleteIfExists(path);
            Files.write(path, random.nextInt(8) == 0 ? Arrays.copyOf(bytes, random.nextInt(2 * bytes.length)) : bytes);
            try {
                readInEveryWay(path);
            } catch (InputException e) {
                assertThat(e).hasMessageContaining(name);
                refused++;
            }
        }
        assertThat(refused)
                .as("both damage that is refused and damage that is harmless occur")
                .isStrictlyBetween(0, TRIES);
    }

    private static void readInEveryWay(Path path) {
        Inspection.of(path, Overrides.NONE, null);
        ModelFile.read(path, null);
        if (FileKind.of(path).holdsTraces() && path.getFileName().toString().startsWith("a.")) {
            try (TraceFile file = TraceFile.open(path)) {
                Shots shots = Shots.scan(file, Depths.STANDARD);
                shots.forEach(shots::gather);
            }
        }
    }
}
