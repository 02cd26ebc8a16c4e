package natgrad.seismic.cluster;

import java.util.Arrays;
import java.util.function.Supplier;
import natgrad.core.InputException;
import natgrad.core.Lazy;
import natgrad.core.linear.LinearOperator;
import natgrad.core.metric.Metric;
import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Problem;

/** The sum of each rank's own problem. All see the same bits of it, so their optimisers take the same steps. */
public record SummedProblem(Problem own, Ranks ranks) implements Problem {
    @Override
    public int dimension() {
        return own.dimension();
    }

    @Override
    public double solves() {
        return ranks.sum(own.solves());
    }

    @Override
    public Prices prices() {
        Prices prices = own.prices();
        double[] all = ranks.sum(new double[] {prices.loss(), prices.gradient(), prices.gramProduct()});
        return new Prices(all[0], all[1], all[2]);
    }

    @Override
    public void redraw() {
        own.redraw();
    }

    @Override
    public Evaluation evaluate(double[] parameters, Need need) {
        if (ranks.size() > 1
                && Arrays.stream(ranks.ofEach(Arrays.hashCode(parameters)))
                                .distinct()
                                .count()
                        > 1) {
            throw new InputException(
                    "The ranks hold different models. Give them all the same files, version and kind of processor.");
        }
        Evaluation part = own.evaluate(parameters, need);
        return new Sum(part, ranks, ranks.sum(part.loss()), new Lazy<>(() -> ranks.sum(part.gradient())));
    }

    /** Nothing else sees the part, so its vectors are summed in place. */
    private record Sum(Evaluation part, Ranks ranks, double loss, Supplier<double[]> summedGradient)
            implements Evaluation {
        @Override
        public double[] parameters() {
            return part.parameters();
        }

        @Override
        public double[] gradient() {
            return summedGradient.get();
        }

        @Override
        public LinearOperator gram(Metric metric) {
            LinearOperator gram = part.gram(metric);
            return LinearOperator.symmetric(
                    gram.rows(), x -> ranks.sum(gram.apply(x)), x -> ranks.sum(gram.quadraticForm(x)));
        }

        @Override
        public void close() {
            part.close();
        }
    }
}
