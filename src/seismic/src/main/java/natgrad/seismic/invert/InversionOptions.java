package natgrad.seismic.invert;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import natgrad.core.InputException;
import natgrad.core.metric.Metric;
import natgrad.seismic.Survey;
import natgrad.seismic.misfit.MisfitKind;
import org.jspecify.annotations.Nullable;

/** How to invert. Whatever is not set is chosen from the survey and the data. Setters return this strategy. */
public final class InversionOptions implements Cloneable {
    final double solves;
    Method method = Method.NGD;
    Metric metric = Metric.L2;
    MisfitKind misfit = MisfitKind.WEIGHTED;
    boolean whitening = true;
    boolean illumination = true;
    boolean recycling = true;
    boolean capped = true;

    /** Whether scale, gains and wavelets are fitted, and the held-out shots choose the result. */
    boolean calibrating = true;

    OptionalInt heldOut = OptionalInt.empty();
    boolean estimatesWavelet;
    double smoothness;
    double prior = 1;
    double learningRate = 0.02;
    long seed = 1;
    double @Nullable [] bands;
    OptionalInt shots = OptionalInt.empty();
    OptionalInt cgIterations = OptionalInt.empty();
    double damping;
    OptionalDouble momentum = OptionalDouble.empty();
    OptionalDouble totalVariation = OptionalDouble.empty();

    /** The default strategy, within a budget of solves. */
    public InversionOptions(double solves) {
        if (!(solves >= 1) || Double.isInfinite(solves)) {
            throw new InputException("The budget must be at least 1 solve, not %s.", solves);
        }
        this.solves = solves;
    }

    /** The algorithm as published: all shots, the plain misfit, ten steps of plain CG and a line search. */
    public static InversionOptions published(double solves) {
        InversionOptions options = new InversionOptions(solves)
                .whitening(false)
                .illumination(false)
                .bands()
                .shots(Integer.MAX_VALUE)
                .cgIterations(10)
                .misfit(MisfitKind.L2)
                .heldOut(0)
                .calibrating(false)
                .prior(0)
                .totalVariation(0);
        options.recycling = false;
        options.capped = false;
        return options;
    }

    /** A strategy with the same settings, to change apart from this one. */
    public InversionOptions copy() {
        try {
            return (InversionOptions) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    public double solves() {
        return solves;
    }

    public Method method() {
        return method;
    }

    public InversionOptions method(Method method) {
        this.method = method;
        return this;
    }

    public InversionOptions metric(Metric metric) {
        this.metric = metric;
        return this;
    }

    public InversionOptions misfit(MisfitKind misfit) {
        this.misfit = misfit;
        return this;
    }

    /** Whether to divide each frequency's weight by the residual's power there. */
    public InversionOptions whitening(boolean whitening) {
        this.whitening = whitening;
        return this;
    }

    public boolean estimatesWavelet() {
        return estimatesWavelet;
    }

    /** Whether to estimate the wavelet before each band. The survey's own then only has to cover the data's band. */
    public InversionOptions estimatesWavelet(boolean estimates) {
        this.estimatesWavelet = estimates;
        return this;
    }

    /** Whether to fit the wavelet's scale, the gains and the density law, and to return the best-predicting model. */
    public InversionOptions calibrating(boolean calibrating) {
        this.calibrating = calibrating;
        return this;
    }

    public boolean isCalibrating() {
        return calibrating;
    }

    /** A factor on the default regularisation, which keeps the model near its start where the data cannot be trusted. */
    public InversionOptions prior(double factor) {
        this.prior = notNegative("prior", factor);
        return this;
    }

    /** For Adam: the first step's size, as a share of the typical velocity. */
    public InversionOptions learningRate(double rate) {
        if (!(rate > 0 && rate <= 1)) {
            throw new InputException("The learning rate must be above 0 and at most 1, not %s.", rate);
        }
        this.learningRate = rate;
        return this;
    }

    /** How many shots to keep out of the fit, to test the result on. */
    public InversionOptions heldOut(int shots) {
        this.heldOut = OptionalInt.of((int) notNegative("number of held-out shots", shots));
        return this;
    }

    /** Whether to precondition by how well the survey sees each node. */
    public InversionOptions illumination(boolean illumination) {
        this.illumination = illumination;
        return this;
    }

    /** The cutoffs of the low bands that come before the whole band, rising. */
    public InversionOptions bands(double... cutoffs) {
        for (int i = 0; i < cutoffs.length; i++) {
            if (!(cutoffs[i] > (i == 0 ? 0 : cutoffs[i - 1])) || Double.isInfinite(cutoffs[i])) {
                throw new InputException(
                        "The bands must be positive frequencies that rise, not %s.", Arrays.toString(cutoffs));
            }
        }
        this.bands = cutoffs.clone();
        return this;
    }

    /** The shots fired in each step. As many as the survey has, or more, makes the run deterministic. */
    public InversionOptions shots(int shots) {
        this.shots = OptionalInt.of(positive("shots in a step", shots));
        return this;
    }

    /** How many shots each step fires, on so many ranks, each with a device that {@code toFill} shots would fill. */
    public int shotsInStep(Survey survey, int toFill, int ranks) {
        return Sampling.wanted(survey, this, toFill, ranks);
    }

    public InversionOptions cgIterations(int iterations) {
        this.cgIterations = OptionalInt.of(positive("CG iterations", iterations));
        return this;
    }

    /** λ, as a share of the curvature along the first direction. */
    public InversionOptions damping(double damping) {
        this.damping = notNegative("damping", damping);
        return this;
    }

    public InversionOptions momentum(double momentum) {
        if (!(momentum >= 0 && momentum < 1)) {
            throw new InputException("The momentum must be at least 0 and below 1, not %s.", momentum);
        }
        this.momentum = OptionalDouble.of(momentum);
        return this;
    }

    /** The penalty is this weight, times the data's energy, times the mean relative change from node to node. */
    public InversionOptions totalVariation(double weight) {
        this.totalVariation = OptionalDouble.of(notNegative("total variation", weight));
        return this;
    }

    /** As {@link #totalVariation}, on the mean of the squared change. */
    public InversionOptions smoothness(double weight) {
        this.smoothness = notNegative("smoothness", weight);
        return this;
    }

    public long seed() {
        return seed;
    }

    public InversionOptions seed(long seed) {
        this.seed = seed;
        return this;
    }

    private static int positive(String what, int value) {
        if (value < 1) {
            throw new InputException("The number of %s must be at least 1, not %d.", what, value);
        }
        return value;
    }

    private static double notNegative(String what, double value) {
        if (!(value >= 0) || Double.isInfinite(value)) {
            throw new InputException("The %s must be 0 or more, not %s.", what, value);
        }
        return value;
    }
}
