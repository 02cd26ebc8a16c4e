package natgrad.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.cli.Main;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;
import natgrad.seismic.data.BandPass;
import natgrad.seismic.io.AtomicFile;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.io.Npy;
import tools.jackson.databind.JsonNode;

/**
 * The default inversion on data that Natgrad did not make, from the true model, and from starts that it must distrust.
 * It prints medians over seeds. Arguments: the number of seeds, then patterns of the cases' names, or more job files.
 */
public final class Robustness {
    private static final Path DATA =
            Path.of(System.getProperty("natgrad.data", ".")).toAbsolutePath();
    private static final Path SURVEYS = DATA.resolve("surveys");
    private static final int[] MARMOUSI = {192, 64};

    private static final String FIXED_SPREAD = """
            grid = { axes = ["x", "z"], spacing = 48 }
            model = { velocity = 'DATA/models/marmousi_48m_smooth.npy', truth = 'DATA/surveys/marmousi_truth.npy', water_bottom = 190 }
            inversion = { bounds = [1500, 5500], solves = 40 }
            [survey]
            sources = { x = { first = 240, step = 792, count = 12 }, z = 48 }
            receivers = { x = { first = 0, step = 48, count = 192 }, z = 48 }
            wavelet = { ricker = 3, delay = 0.4 }
            duration = 4.48
            interval = 0.016
            """;

    private static final String STREAMER = """
            grid = { axes = ["x", "z"], spacing = 20, free_surface = true }
            model = { velocity = 'DATA/surveys/streamer_start.npy', truth = 'DATA/surveys/streamer_truth.npy', water_bottom = 240 }
            """;

    private record Case(String name, Path job, List<String> settings) {}

    private final Path folder;
    private final Path fixedSpread;
    private final List<Case> cases = new ArrayList<>();

    private Robustness(Path folder) {
        this.folder = folder;
        this.fixedSpread = folder.resolve("fixed-spread.toml");
        AtomicFile.writeString(fixedSpread, FIXED_SPREAD.replace("DATA", DATA.toString()));
        addFixedSpread();
        addStreamer();
        addDrift();
        addBadStarts();
    }

    public static void main(String[] arguments) throws IOException {
        Robustness bench = new Robustness(Files.createTempDirectory("natgrad-robustness"));
        int seeds = arguments.length == 0 ? 3 : Integer.parseInt(arguments[0]);
        List<String> wanted = arguments.length > 1 ? List.of(arguments).subList(1, arguments.length) : List.of(".*");
        IO.println(
                "case: model error (in the lit part), held-out misfit before and after, cycle-skipped, seconds, verdicts");
        for (String pattern : wanted) {
            Stream<Case> chosen = pattern.endsWith(".toml")
                    ? Stream.of(new Case(pattern, Path.of(pattern), List.of()))
                    : bench.cases.stream().filter(known -> known.name().matches(pattern));
            chosen.forEach(one -> bench.report(one, seeds));
        }
        IO.println("The runs are in " + bench.folder);
    }

    private void addFixedSpread() {
        for (String name : List.of("finer", "gains", "density", "lossy", "soft", "hard")) {
            add("fixed-" + name, "survey.data=" + SURVEYS.resolve("marmousi_" + name + ".npy"));
        }
        NdArray finer = Npy.read(SURVEYS.resolve("marmousi_finer.npy"));
        add("fixed-louder", "survey.data=" + save("louder", finer.shape(), Floats.scale(1000, finer.values())));
        add("fixed-reversed", "survey.data=" + save("reversed", finer.shape(), Floats.scale(-1, finer.values())));
    }

    private void addStreamer() {
        Path job = folder.resolve("streamer.toml");
        AtomicFile.writeString(job, STREAMER.replace("DATA", DATA.toString()));
        for (String name : List.of("fluid", "elastic", "swell", "muted", "spoiled")) {
            cases.add(new Case(
                    "streamer-" + name, job, List.of("survey.data=" + SURVEYS.resolve("streamer_" + name + ".sgy"))));
        }
    }

    /** Natgrad's own data, from the true model. The model error is then the drift. */
    private void addDrift() {
        String start = "model.velocity=" + SURVEYS.resolve("marmousi_truth.npy");
        Path modelled = folder.resolve("modelled");
        Main.commandLine()
                .execute("model", fixedSpread.toString(), "--device", "cpu", "--set", start, "-o", modelled.toString());
        Path exact = modelled.resolve("data.npy");
        NdArray data = Npy.read(exact);
        add("drift-given", start, "survey.data=" + exact);
        add("drift-estimated", start, "survey.data=" + exact, "survey.wavelet.estimate=true");
        add("drift-weak", start, "survey.data=" + save("weak", data.shape(), Floats.scale(1.05, data.values())));
    }

    private void addBadStarts() {
        float[] start = Npy.read(DATA.resolve("models/marmousi_48m_smooth.npy")).values();
        int nx = MARMOUSI[0];
        int nz = MARMOUSI[1];
        int water = 4;
        String data = "survey.data=" + SURVEYS.resolve("marmousi_finer.npy");
        float[] slow = Floats.of(start.length, i -> i % nz < water ? start[i] : 0.87 * start[i]);
        NdArray finer = Npy.read(SURVEYS.resolve("marmousi_finer.npy"));
        BandPass lowCut = new BandPass(3.5, Double.POSITIVE_INFINITY);
        Axis time = new Axis(finer.shape()[2], 0.016);
        float[] high =
                lowCut.apply(lowCut.apply(_ -> finer.values(), time), time).gather(0);
        String noLows = "survey.data=" + save("no-lows", finer.shape(), high);
        add("fixed-no-lows", noLows);
        add("bad-slow", noLows, "model.velocity=" + save("slow", MARMOUSI, slow), "inversion.bounds=[1250, 5500]");
        float[] transposed = Floats.of(start.length, i -> start[i % nz * nx / nz * nz + i / nz * nz / nx]);
        add("bad-transposed", data, "model.velocity=" + save("transposed", MARMOUSI, transposed));
        // What reading a raw file along the wrong axis gives.
        float[] scrambled = Floats.of(start.length, i -> start[i % nx * nz + i / nx]);
        add("bad-scrambled", data, "model.velocity=" + save("scrambled", MARMOUSI, scrambled));
    }

    private void add(String name, String... settings) {
        cases.add(new Case(name, fixedSpread, List.of(settings)));
    }

    private Path save(String name, int[] shape, float[] values) {
        Path file = folder.resolve(name + ".npy");
        Npy.write(file, new NdArray(shape, values));
        return file;
    }

    private void report(Case one, int seeds) {
        List<JsonNode> runs = new ArrayList<>();
        double[] lit = new double[seeds];
        for (int seed = 1; seed <= seeds; seed++) {
            Path output = folder.resolve(one.name().replaceAll("\\W", "-") + "-" + seed);
            runs.add(Invert.run(
                    one.job(),
                    Stream.concat(one.settings().stream(), Stream.of("inversion.seed=" + seed))
                            .toList(),
                    output));
            lit[seed - 1] = one.job().equals(fixedSpread) ? litError(output.resolve("model.npy")) : Double.NaN;
        }
        ToDoubleFunction<String> median = key -> Vectors.median(
                runs.stream().mapToDouble(run -> run.at(key).asDouble()).toArray());
        IO.println(String.format(
                Locale.ROOT,
                "%s: %.4f (%.4f), %.3f -> %.3f, %.2f, %.0f s, %s",
                one.name(),
                median.applyAsDouble("/model_error"),
                Vectors.median(lit),
                median.applyAsDouble("/held_out/misfit_before"),
                median.applyAsDouble("/held_out/misfit_after"),
                median.applyAsDouble("/held_out/cycle_skipped_after"),
                median.applyAsDouble("/seconds"),
                runs.stream().map(run -> run.at("/verdict/finding").asString()).toList()));
    }

    /** The error from x = 1 to 8.2 km and down to 2 km, which the fixed spread sees well. */
    private static double litError(Path model) {
        return Vectors.relativeError(lit(model), lit(SURVEYS.resolve("marmousi_truth.npy")));
    }

    private static double[] lit(Path model) {
        float[] values = Npy.read(model).values();
        return IntStream.range(21, 171)
                .flatMap(x -> IntStream.range(4, 42).map(z -> x * MARMOUSI[1] + z))
                .mapToDouble(node -> values[node])
                .toArray();
    }
}
