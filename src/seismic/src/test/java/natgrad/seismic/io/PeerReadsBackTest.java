package natgrad.seismic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import natgrad.core.Axis;
import natgrad.seismic.Floats;
import natgrad.seismic.TestData;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** segyio and NumPy read what we write. {@code -Dnatgrad.python} names a Python that has them. */
class PeerReadsBackTest {
    private static final String PYTHON = System.getProperty("natgrad.python", "python3");
    private static final NdArray MODEL =
            new NdArray(new int[] {2, 3}, new float[] {1500, 1501.5f, 1502, 1503, 1504, -0.25f});
    private static final String VALUES = "[[1500.0, 1501.5, 1502.0], [1503.0, 1504.0, -0.25]]";

    @TempDir
    Path folder;

    private String python(String code) throws IOException, InterruptedException {
        Process process;
        try {
            process = new ProcessBuilder(PYTHON, "-c", "import numpy, segyio\n" + code)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            return Assumptions.abort("Skipped: cannot run " + PYTHON + ". Set -Dnatgrad.python.");
        }
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
        assumeTrue(
                !output.contains("ModuleNotFoundError"),
                "Skipped: " + PYTHON + " lacks NumPy or segyio. Set -Dnatgrad.python.");
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    @Test
    void numpyReadsArraysOfAnyRank() throws Exception {
        Npy.write(folder.resolve("m.npy"), MODEL);
        Npy.write(folder.resolve("row.npy"), new NdArray(new int[] {1}, new float[] {2}));
        assertThat(python("m = numpy.load('m.npy'); print(m.dtype, m.tolist(), numpy.load('row.npy').tolist())"))
                .isEqualTo("float32 " + VALUES + " [2.0]");
    }

    @Test
    void segyioReadsModelsInSegyAndSu() throws Exception {
        for (String name : List.of("m.sgy", "m.su")) {
            ModelFile.write(folder.resolve(name), MODEL, List.of(new Axis(2, 12.5, 100), new Axis(3, 20)));
        }
        assertThat(python("""
                for f in segyio.open('m.sgy', ignore_geometry=True), segyio.su.open('m.su', endian='big', ignore_geometry=True):
                    print(f.trace.raw[:].tolist(), f.samples.tolist(), f.header[1][segyio.su.gx], f.header[1][segyio.su.scalco])
                """).lines()).hasSize(2).containsOnly(VALUES + " [0.0, 20.0, 40.0] 11250 -100");
    }

    @Test
    void segyioFindsEveryHeaderFieldKeptAcrossAChangeOfByteOrder() throws Exception {
        Path original = TestData.path("segy/f3_ibm_le.sgy").toAbsolutePath();
        Files.copy(original, folder.resolve("in.sgy"));
        new Conversion(Overrides.NONE, null, null, false).convert(original, folder.resolve("out.sgy"));
        assertThat(python("""
                a, b = segyio.open('in.sgy', endian='little'), segyio.open('out.sgy')
                changed = {str(k) for x, y in zip(a.header, b.header) for k in x if x[k] != y[k]}
                print(numpy.array_equal(a.trace.raw[:], b.trace.raw[:]), a.text[0] == b.text[0], changed)
                """))
                .as("the input's trace headers have a stale sample count")
                .isEqualTo("True True {'TRACE_SAMPLE_COUNT'}");
    }

    @Test
    void segyioReadsOurCubeAndWeReadOneThatItSortedByFallingCrosslines() throws Exception {
        NdArray cube = new NdArray(new int[] {2, 3, 4}, Floats.of(24, i -> i));
        ModelFile.write(
                folder.resolve("c.sgy"), cube, List.of(new Axis(2, 25, 100), new Axis(3, 12.5), new Axis(4, 20)));
        assertThat(python("""
        f, spec = segyio.open('c.sgy'), segyio.spec()
        cube = segyio.tools.cube(f)
        print(f.ilines, f.xlines, f.samples, cube.shape, (cube.ravel() == range(24)).all(), f.header[5][181], f.header[5][185])
        spec.ilines, spec.xlines, spec.samples, spec.format, spec.sorting = [4, 8], [30, 20, 10], f.samples, 1, 1
        with segyio.create('d.sgy', spec) as g:
            for t in range(6):
                g.header[t], g.trace[t] = {189: spec.ilines[t % 2], 193: spec.xlines[t // 2]}, cube[t % 2, 2 - t // 2]
        """)).isEqualTo("[1 2] [1 2 3] [ 0. 20. 40. 60.] (2, 3, 4) True 12500 2500");
        assertThat(ModelFile.readCube(folder.resolve("d.sgy"), null, Overrides.NONE)
                        .values())
                .isEqualTo(cube.values());
    }
}
