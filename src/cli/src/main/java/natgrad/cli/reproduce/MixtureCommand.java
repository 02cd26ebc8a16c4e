package natgrad.cli.reproduce;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import natgrad.cli.Console;
import natgrad.cli.OutputOptions;
import natgrad.cli.picture.Picture;
import natgrad.cli.report.Table;
import natgrad.cli.reproduce.Mixture.Walker;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.core.matrix.Matrix;
import natgrad.core.optimise.Iterate;
import natgrad.pinn.Box;
import org.jfree.chart.JFreeChart;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "mixture",
        description = "Level sets, direction fields, paths and quadratic models for a Gaussian mixture.")
final class MixtureCommand implements Runnable {
    private static final Axis ACROSS = new Axis(226, 0.04, 0);
    private static final Axis UP = new Axis(201, 0.04, -1.5);
    private static final List<double[]> FIELD = Box.grid(List.of(new Axis(15, 0.6, 0.3), new Axis(13, 0.6, -1.1)));
    private static final double ARROW = 0.35;
    private static final int WIDTH = 500;
    private static final int HEIGHT = 420;

    private final Mixture mixture = new Mixture();

    @Mixin
    private OutputOptions output;

    @Mixin
    private Console console;

    @Override
    public void run() {
        Path folder = output.choose("mixture");
        output.writeIn(folder, () -> write(folder));
    }

    private void write(Path folder) {
        List<double[]> nodes = Box.grid(List.of(ACROSS, UP));
        double[] losses = nodes.parallelStream()
                .mapToDouble(mean -> mixture.at(mean).loss())
                .toArray();
        Table levels = new Table("mu1", "mu2", "loss");
        for (int i = 0; i < losses.length; i++) {
            levels.add((float) nodes.get(i)[0], (float) nodes.get(i)[1], (float) losses[i]);
        }
        levels.save(folder.resolve("loss.csv"));
        paths(folder, losses);
        models(folder, losses);
        console.result("The results are in %s; see paths.png and models.png.", folder);
    }

    private void paths(Path folder, double[] losses) {
        Table paths = new Table("method", "iteration", "mu1", "mu2", "loss");
        Table fields = new Table("method", "mu1", "mu2", "step1", "step2");
        List<Supplier<JFreeChart>> panels = new ArrayList<>();
        console.result("%-12s %6s %8s %8s %8s", "method", "step", "mu1", "mu2", "loss");
        for (Walker walker : Mixture.WALKERS) {
            List<Iterate> path = mixture.path(walker);
            path.forEach(
                    it -> paths.add(walker.key(), it.iteration(), it.parameters()[0], it.parameters()[1], it.loss()));
            List<double[]> steps = FIELD.parallelStream()
                    .map(mean -> mixture.step(walker, mean))
                    .toList();
            for (int i = 0; i < steps.size(); i++) {
                fields.add(
                        walker.key(),
                        (float) FIELD.get(i)[0],
                        (float) FIELD.get(i)[1],
                        steps.get(i)[0],
                        steps.get(i)[1]);
            }
            double[] end = path.getLast().parameters();
            console.result(
                    "%-12s %6.2f %8.2f %8.2f %8.3f",
                    walker.key(), walker.step(), end[0], end[1], path.getLast().loss());
            panels.add(() -> {
                Landscape landscape = new Landscape(walker.title(), ACROSS, UP, losses);
                IntStream.range(0, steps.size()).forEach(i -> landscape.arrow(FIELD.get(i), steps.get(i), ARROW));
                landscape.line(path.stream().map(Iterate::parameters).toList());
                landscape.dot(end);
                return landscape.chart();
            });
        }
        paths.save(folder.resolve("paths.csv"));
        fields.save(folder.resolve("directions.csv"));
        save(folder.resolve("paths.png"), panels, 3);
    }

    private void models(Path folder, double[] losses) {
        Table table = new Table("method", "minimum1", "minimum2", "hessian11", "hessian12", "hessian22");
        List<Supplier<JFreeChart>> panels = new ArrayList<>();
        double[] start = Mixture.start();
        for (Walker walker : List.of(Mixture.GD, Mixture.L2, Mixture.W2, Mixture.W2_CENTRAL)) {
            double[] step = mixture.step(walker, start);
            double[] minimum = Vectors.add(start, 1, step);
            Matrix hessian = mixture.curvature(walker, start);
            table.add(walker.key(), minimum[0], minimum[1], hessian.get(0, 0), hessian.get(0, 1), hessian.get(1, 1));
            panels.add(() -> {
                Landscape landscape = new Landscape(walker.title(), ACROSS, UP, losses);
                DoubleStream.of(0.6, 1.2, 1.8).forEach(radius -> landscape.line(levelSet(minimum, hessian, radius)));
                landscape.arrow(start, step, 3 * ARROW);
                landscape.dot(start);
                return landscape.chart();
            });
        }
        table.save(folder.resolve("models.csv"));
        save(folder.resolve("models.png"), panels, 2);
    }

    /** The quadratic's level set that encloses as much as a circle of this radius. */
    private static List<double[]> levelSet(double[] centre, Matrix hessian, double radius) {
        double meanCurvature = Math.sqrt(hessian.get(0, 0) * hessian.get(1, 1) - hessian.get(0, 1) * hessian.get(1, 0));
        return IntStream.rangeClosed(0, 120)
                .mapToObj(i -> new double[] {Math.cos(i * Math.PI / 60), Math.sin(i * Math.PI / 60)})
                .map(ray -> Vectors.add(centre, radius * Math.sqrt(meanCurvature / hessian.quadraticForm(ray)), ray))
                .toList();
    }

    private void save(Path file, List<Supplier<JFreeChart>> panels, int columns) {
        Picture.save(
                file,
                console,
                () -> new Picture(panels.stream().map(Supplier::get).toList(), columns, WIDTH, HEIGHT));
    }
}
