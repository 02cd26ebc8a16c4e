package natgrad.pinn;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import natgrad.core.linear.Vectors;

/** A PDE whose solution is known, with a network for it. The solution gives only boundary values and the error. */
public record Example(Box box, Network network, List<Condition> conditions, ToDoubleFunction<double[]> solution) {
    private static final int TEST_POINTS = 10_000;
    private static final long TEST_SEED = 271_828;
    private static final double PI = Math.PI;

    /** The nodes along each axis of the paper's grid. */
    public static final int PAPER_NODES = 50;

    /** Müller and Zeinhofer's Poisson problem: u = sin πx sin πy on the unit square, with 900 + 120 points. */
    public static Example poisson() {
        Box box = Box.cube(2, 0, 1);
        return new Example(
                box,
                new Network(2, 64, 1),
                List.of(
                        new Condition(box.gridInside(32), u -> u.laplacian().plus(2 * PI * PI * u.at(x -> mode(1, x)))),
                        Condition.dirichlet(box.gridFaces(31), _ -> 0)),
                x -> mode(1, x));
    }

    /** The paper's Poisson problem: u = sin πx sin πy + sin 3πx sin 3πy + offset on [−1, 1]². */
    public static Example paper(double offset) {
        Box box = Box.cube(2, -1, 1);
        ToDoubleFunction<double[]> source = x -> 2 * PI * PI * (mode(1, x) + 9 * mode(3, x));
        return new Example(
                box,
                new Network(2, 20, 30, 20, 1),
                List.of(
                        new Condition(
                                box.gridInside(PAPER_NODES),
                                0.01,
                                u -> u.laplacian().plus(u.at(source))),
                        Condition.dirichlet(box.gridFaces(PAPER_NODES), _ -> offset)
                                .weighted(1.99)),
                x -> mode(1, x) + mode(3, x) + offset);
    }

    /** −Δu = π²u on the unit cube in five dimensions, with u = Σ sin πxᵢ given as the source and on the faces. */
    public static Example poisson5d() {
        Box box = Box.cube(5, 0, 1);
        RandomGenerator random = new Random(1);
        ToDoubleFunction<double[]> solution =
                x -> Arrays.stream(x).map(c -> Math.sin(PI * c)).sum();
        return new Example(
                box,
                new Network(5, 64, 1),
                List.of(
                        new Condition(
                                box.inside(1500, random), u -> u.laplacian().plus(PI * PI * u.at(solution))),
                        Condition.dirichlet(box.faces(50, random), solution)),
                solution);
    }

    /** uₜ = uₓₓ/4 for t and x in [0, 1], from u = sin πx, with both ends at zero. */
    public static Example heat() {
        return evolution(
                Box.cube(2, 0, 1),
                new Network(2, 64, 1),
                u -> u.d(0).minus(u.d(1, 1).times(0.25)),
                x -> Math.exp(-PI * PI * x[0] / 4) * Math.sin(PI * x[1]));
    }

    /** Burgers' equation uₜ + u uₓ = uₓₓ/20 for t and x in [0, 1], with the Cole–Hopf solution that steepens a sine. */
    public static Example burgers() {
        double viscosity = 0.05;
        return evolution(
                Box.cube(2, 0, 1),
                new Network(2, 16, 16, 1),
                u -> u.d(0).plus(u.value().times(u.d(1))).minus(u.d(1, 1).times(viscosity)),
                x -> {
                    double decay = Math.exp(-viscosity * PI * PI * x[0]);
                    return 2 * viscosity * PI * decay * Math.sin(PI * x[1]) / (1.1 + decay * Math.cos(PI * x[1]));
                });
    }

    /** The relative L² error at 10,000 random points, none of them trained on. */
    public double error(double[] parameters) {
        List<double[]> points = box.inside(TEST_POINTS, new Random(TEST_SEED));
        return Vectors.relativeError(
                network.values(parameters, points),
                points.stream().mapToDouble(solution).toArray());
    }

    /** Time is axis 0. The solution is given at the first time and at both ends of axis 1. */
    private static Example evolution(
            Box box, Network network, Function<Field, Term> pde, ToDoubleFunction<double[]> solution) {
        RandomGenerator random = new Random(1);
        return new Example(
                box,
                network,
                List.of(
                        new Condition(Box.grid(box.axes(32)), pde),
                        Condition.dirichlet(box.face(0, false, 100, random), solution),
                        Condition.dirichlet(box.face(1, false, 50, random), solution),
                        Condition.dirichlet(box.face(1, true, 50, random), solution)),
                solution);
    }

    private static double mode(int frequency, double[] x) {
        return Math.sin(frequency * PI * x[0]) * Math.sin(frequency * PI * x[1]);
    }
}
