package natgrad.core.problem;

import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import natgrad.core.Lazy;
import natgrad.core.linear.LinearOperator;
import natgrad.core.metric.Metric;

/** A problem that is another one changed, and spends that one's solves. */
record DerivedProblem(Problem source, int dimension, BiFunction<double[], Need, Evaluation> evaluator)
        implements Problem {
    @Override
    public Evaluation evaluate(double[] parameters, Need need) {
        return evaluator.apply(parameters, need);
    }

    @Override
    public double solves() {
        return source.solves();
    }

    @Override
    public Prices prices() {
        return source.prices();
    }

    @Override
    public void redraw() {
        source.redraw();
    }

    static final class Point implements Evaluation {
        private final Evaluation source;
        private final double[] parameters;
        private final double loss;
        private final Supplier<double[]> gradient;
        private final UnaryOperator<LinearOperator> gram;

        Point(
                Evaluation source,
                double[] parameters,
                double loss,
                UnaryOperator<double[]> gradient,
                UnaryOperator<LinearOperator> gram) {
            this.source = source;
            this.parameters = parameters;
            this.loss = loss;
            this.gradient = new Lazy<>(() -> gradient.apply(source.gradient()));
            this.gram = gram;
        }

        @Override
        public double[] parameters() {
            return parameters;
        }

        @Override
        public double loss() {
            return loss;
        }

        @Override
        public double[] gradient() {
            return gradient.get();
        }

        @Override
        public LinearOperator gram(Metric metric) {
            return gram.apply(source.gram(metric));
        }

        @Override
        public void close() {
            source.close();
        }
    }
}
