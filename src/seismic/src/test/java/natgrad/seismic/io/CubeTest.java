package natgrad.seismic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.core.InputException;
import natgrad.seismic.Floats;
import natgrad.seismic.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CubeTest {
    private record Numbered(int inline, int crossline) {}

    private static final List<Numbered> GRID = List.of(
            new Numbered(10, 1),
            new Numbered(10, 3),
            new Numbered(10, 5),
            new Numbered(11, 1),
            new Numbered(11, 3),
            new Numbered(11, 5));

    @TempDir
    Path folder;

    /** Each trace holds its own two numbers. */
    private static Path save(Path path, List<Numbered> traces, int inlineByte, int crosslineByte) throws IOException {
        SegyBytes bytes = new SegyBytes(traces.size(), 2);
        for (int trace = 0; trace < traces.size(); trace++) {
            Numbered numbers = traces.get(trace);
            bytes.int32(trace, inlineByte, numbers.inline)
                    .int32(trace, crosslineByte, numbers.crossline)
                    .sample(trace, 0, (float) numbers.inline)
                    .sample(trace, 1, (float) numbers.crossline);
        }
        return bytes.save(path);
    }

    private NdArray read(List<Numbered> traces) throws IOException {
        return ModelFile.readCube(save(folder.resolve("cube.sgy"), traces, 189, 193), null, Overrides.NONE);
    }

    @Test
    void tracesInAnyOrderAreSortedAndGoBackUnderTheirOwnHeaders() throws IOException {
        Random random = new Random(1);
        for (int trial = 0; trial < 30; trial++) {
            int[] shape = {random.nextInt(1, 6), random.nextInt(1, 6), 2};
            int[] firsts = random.ints(2, -50, 5000).toArray();
            int[] steps = random.ints(2, 1, 7).toArray();
            List<Numbered> sorted = IntStream.range(0, shape[0] * shape[1])
                    .mapToObj(
                            i -> new Numbered(firsts[0] + i / shape[1] * steps[0], firsts[1] + i % shape[1] * steps[1]))
                    .toList();
            List<Numbered> shuffled = new ArrayList<>(sorted);
            Collections.shuffle(shuffled, random);
            NdArray cube = read(shuffled);
            assertThat(cube.shape()).isEqualTo(shape);
            assertThat(cube.values())
                    .isEqualTo(Floats.of(
                            2 * sorted.size(),
                            i -> i % 2 == 0 ? sorted.get(i / 2).inline : sorted.get(i / 2).crossline));
            try (TraceFile template = TraceFile.open(folder.resolve("cube.sgy")); ) {
                ModelFile.writeLike(folder.resolve("copy.sgy"), cube, template);
            }
            assertThat(Arrays.copyOfRange(
                            Files.readAllBytes(folder.resolve("copy.sgy")), 3600, 3600 + 248 * sorted.size()))
                    .isEqualTo(Files.readAllBytes(save(folder.resolve("traces.su"), shuffled, 189, 193)));
        }
    }

    @Test
    void missingAndDoubledTracesAreRefusedByName() {
        assertThatThrownBy(() -> read(GRID.subList(0, 5)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("cube.sgy", "no trace is at inline 11, crossline 5", "1 to 5 in steps of 2");
        assertThatThrownBy(() -> read(
                        Stream.concat(GRID.stream(), Stream.of(GRID.get(1))).toList()))
                .hasMessageContaining("traces 2 and 7 are both at inline 10, crossline 3");
        assertThatThrownBy(() -> read(List.of(
                        new Numbered(Integer.MIN_VALUE, Integer.MAX_VALUE),
                        new Numbered(Integer.MAX_VALUE, Integer.MIN_VALUE),
                        new Numbered(1, 1))))
                .hasMessageContaining("no trace is at inline -2147483648, crossline -2147483648");
    }

    @Test
    void numbersMayLieElsewhereOrBeAbsent() throws IOException {
        Path path = save(folder.resolve("old.sgy"), GRID.reversed(), 9, 21);
        assertThatThrownBy(() -> ModelFile.readCube(path, null, Overrides.NONE))
                .hasMessageContaining("header bytes of inline and crossline");
        assertThat(ModelFile.readCube(
                                path,
                                null,
                                Overrides.NONE.withHeader("inline", "9").withHeader("crossline", "21"))
                        .values())
                .startsWith(10, 1, 10, 3);
        assertThat(ModelFile.readCube(path, new int[] {2, 3, 2}, Overrides.NONE).values())
                .startsWith(11, 5, 11, 3);
    }

    @Test
    void inspectFindsTheLinesOfF3AsSegyioDoes() {
        Map<String, String> facts = Inspection.of(TestData.path("segy/f3_ibm_be.sgy"), Overrides.NONE, null)
                .facts();
        assertThat(facts.get("cube")).startsWith("[23, 18, 75]");
        assertThat(facts.get("inlines")).startsWith("111 to 133, 24.996 m");
        assertThat(facts.get("crosslines")).startsWith("875 to 892, 25.004 m");
    }
}
