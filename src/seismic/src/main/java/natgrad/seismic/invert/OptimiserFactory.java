package natgrad.seismic.invert;

import java.util.function.IntSupplier;
import natgrad.core.linear.ConjugateGradient;
import natgrad.core.linear.LinearOperator;
import natgrad.core.metric.Metric;
import natgrad.core.optimise.Adam;
import natgrad.core.optimise.Damping;
import natgrad.core.optimise.Descent;
import natgrad.core.optimise.DirectionSolver;
import natgrad.core.optimise.Lbfgs;
import natgrad.core.optimise.LineSearch;
import natgrad.core.optimise.Momentum;
import natgrad.core.optimise.NaturalGradient;
import natgrad.core.optimise.OneStepSolver;
import natgrad.core.optimise.Preconditioner;
import natgrad.core.optimise.RecyclingSolver;
import natgrad.core.optimise.SteepestDescent;
import natgrad.core.optimise.StepRule;
import natgrad.seismic.misfit.MisfitKind;

/** A strategy's method as a descent and a step rule, for one band. */
final class OptimiserFactory {
    /** No step changes a node by more than this share of the typical velocity. */
    private static final double CAP = 0.05;

    /** A step that a line search has checked on all the shots may go this much further. */
    private static final double CHECKED_CAP = 4;

    private static final double MOMENTUM = 0.9;

    /** A subset's step fits its own few shots too well, so only this share of it is taken. */
    private static final double SUBSET_LENGTH = 0.5;

    private static final int RANDOM_CG_ITERATIONS = 2;
    private static final int WHOLE_CG_ITERATIONS = 5;
    private static final int RECYCLED_PAIRS = 20;
    private static final int LBFGS_PAIRS = 20;

    /** Points, gradients, the preconditioner and their temporaries, as counted in the heap. CG adds its own. */
    private static final int STEP_VECTORS = 16;

    private static final int CG_VECTORS = 3;

    private static final Adam.Decay ADAM_DECAY = new Adam.Decay(0.9, 0.99);

    private final InversionOptions options;
    private final Sampling sampling;
    private final double velocity;
    private final double cap;

    /** Whether the direction is a Gauss–Newton step, whose own length is right. */
    private final boolean newton;

    OptimiserFactory(InversionOptions options, Sampling sampling, double typicalVelocity) {
        this.options = options;
        this.sampling = sampling;
        this.velocity = typicalVelocity;
        this.cap = !options.capped
                ? Double.POSITIVE_INFINITY
                : CAP * typicalVelocity * (sampling.isRandom() ? 1 : CHECKED_CAP);
        this.newton =
                options.method == Method.NGD && options.metric.equals(Metric.L2) && options.misfit != MisfitKind.W2;
    }

    /** The most vectors, of the model's size, that a run by this method has alive at once. */
    static int vectors(InversionOptions options, Sampling sampling) {
        return switch (options.method) {
            case NGD -> STEP_VECTORS + CG_VECTORS + (recycles(options, sampling) ? 2 * RECYCLED_PAIRS : 0);
            case LBFGS -> STEP_VECTORS + 2 * LBFGS_PAIRS;
            case GD, ADAM -> STEP_VECTORS;
        };
    }

    /** Pairs from another draw describe another operator, and mislead. */
    private static boolean recycles(InversionOptions options, Sampling sampling) {
        return options.recycling && !sampling.isRandom();
    }

    Descent descent(Preconditioner scales) {
        LinearOperator preconditioner = scales.operator();
        return switch (options.method) {
            case NGD -> new NaturalGradient(options.metric, Damping.relative(options.damping), solver(scales), newton);
            case LBFGS -> new Lbfgs(LBFGS_PAIRS, preconditioner);
            case GD -> new SteepestDescent(preconditioner);
            // Dividing by the gradient's own size already undoes the illumination.
            case ADAM -> new Adam(options.learningRate * velocity * length(), ADAM_DECAY);
        };
    }

    private DirectionSolver solver(Preconditioner scales) {
        if (sampling.isRandom() && options.cgIterations.isEmpty() && newton) {
            return new OneStepSolver(scales, cap);
        }
        LinearOperator preconditioner = scales.operator();
        int iterations = options.cgIterations.orElse(sampling.isRandom() ? RANDOM_CG_ITERATIONS : WHOLE_CG_ITERATIONS);
        ConjugateGradient cg = new ConjugateGradient(iterations, 0, newton ? cap : Double.POSITIVE_INFINITY);
        return recycles(options, sampling)
                ? new RecyclingSolver(cg, preconditioner, RECYCLED_PAIRS)
                : DirectionSolver.of(cg, preconditioner);
    }

    StepRule stepRule(IntSupplier plateaus) {
        if (options.method == Method.ADAM) {
            return new Momentum(0, 1, plateaus, null);
        }
        if (!sampling.isRandom()) {
            return new LineSearch(cap);
        }
        return new Momentum(options.momentum.orElse(MOMENTUM), length(), plateaus, newton ? null : new LineSearch(cap));
    }

    private double length() {
        return sampling.isSubset() ? SUBSET_LENGTH : 1;
    }
}
