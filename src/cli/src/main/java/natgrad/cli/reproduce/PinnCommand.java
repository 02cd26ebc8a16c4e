package natgrad.cli.reproduce;

import static natgrad.cli.reproduce.PinnTraining.EXAMPLE;
import static natgrad.cli.reproduce.PinnTraining.OFFSET;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import natgrad.cli.Console;
import natgrad.cli.OutputOptions;
import natgrad.cli.picture.ColourScale;
import natgrad.cli.picture.Curves;
import natgrad.cli.picture.Picture;
import natgrad.cli.picture.Sections;
import natgrad.cli.report.Table;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.optimise.Iterate;
import natgrad.pinn.Box;
import org.jfree.chart.JFreeChart;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "pinn", description = "Train the paper's network on Poisson's equation, with its output as the state.")
final class PinnCommand implements Runnable {
    private static final int PICTURE_NODES = 101;

    @Mixin
    private OutputOptions output;

    @Mixin
    private Console console;

    @Option(names = "--seconds", description = "The time that each method gets. By default ${DEFAULT-VALUE}.")
    private double seconds = 15;

    @Option(names = "--seed", description = "The seed of the first weights. By default ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Override
    public void run() {
        if (!(seconds > 0) || Double.isInfinite(seconds)) {
            throw new InputException("--seconds must be a positive number, not %s.", seconds);
        }
        Path folder = output.choose("pinn");
        output.writeIn(folder, () -> write(folder));
    }

    private void write(Path folder) {
        PinnTraining training = new PinnTraining(seconds, seed, console);
        Table history = new Table("method", "iteration", "seconds", "loss");
        Curves byIteration = new Curves("Iterations", "Loss", true);
        Curves bySecond = new Curves("Seconds", "Loss", true);
        Map<Contender, Iterate> results = new LinkedHashMap<>();
        Map<Contender, double[]> losses = new LinkedHashMap<>();
        for (Contender contender : Contender.values()) {
            DoubleStream.Builder curve = DoubleStream.builder();
            results.put(contender, training.train(contender, iterate -> {
                history.add(contender.key(), iterate.iteration(), (float) iterate.seconds(), iterate.loss());
                bySecond.add(contender.title(), iterate.seconds(), iterate.loss());
                curve.add(iterate.loss());
            }));
            losses.put(contender, curve.build().toArray());
        }
        // Gradient descent's iterations are so cheap that all of them would leave no room for the other curves.
        int shown = losses.values().stream()
                .skip(1)
                .mapToInt(curve -> curve.length)
                .max()
                .orElseThrow();
        losses.forEach((contender, curve) -> IntStream.range(0, Math.min(shown, curve.length))
                .forEach(i -> byIteration.add(contender.title(), i, curve[i])));
        history.save(folder.resolve("history.csv"));
        Picture.save(
                folder.resolve("history.png"),
                console,
                () -> new Picture(List.of(byIteration.chart(), bySecond.chart()), 2, 600, 420));
        writeSolutions(folder, results);
        console.result("%-12s %10s %8s %10s %10s", "method", "iterations", "seconds", "loss", "error");
        results.forEach((contender, last) -> console.result(
                "%-12s %10d %8.1f %10.3g %10.3g",
                contender.key(), last.iteration(), last.seconds(), last.loss(), EXAMPLE.error(last.parameters())));
        console.result("The results are in %s; see solutions.png and history.png.", folder);
    }

    private void writeSolutions(Path folder, Map<Contender, Iterate> results) {
        List<Axis> axes = EXAMPLE.box().axes(PICTURE_NODES);
        List<double[]> nodes = Box.grid(axes);
        Table table = new Table("method", "x", "y", "u");
        Map<String, double[]> solutions = new LinkedHashMap<>();
        BiConsumer<String, double[]> record = (key, u) -> IntStream.range(0, u.length)
                .forEach(i -> table.add(key, (float) nodes.get(i)[0], (float) nodes.get(i)[1], (float) u[i]));
        double[] exact = nodes.stream().mapToDouble(EXAMPLE.solution()).toArray();
        solutions.put("Exact", exact);
        record.accept("exact", exact);
        results.forEach((contender, last) -> {
            double[] u = EXAMPLE.network().values(last.parameters(), nodes);
            solutions.put(contender.title(), u);
            record.accept(contender.key(), u);
        });
        table.save(folder.resolve("solutions.csv"));
        Sections.Side x = new Sections.Side("x", axes.getFirst());
        Sections.Side y = new Sections.Side("y", axes.getLast());
        ColourScale scale = ColourScale.rising(OFFSET - 2, OFFSET + 2);
        Picture.save(folder.resolve("solutions.png"), console, () -> {
            List<JFreeChart> charts = new ArrayList<>();
            solutions.forEach((title, u) -> charts.add(Sections.chart(title, x, y, false, u, scale, "u")));
            return new Picture(charts, 4, 380, 330);
        });
    }
}
