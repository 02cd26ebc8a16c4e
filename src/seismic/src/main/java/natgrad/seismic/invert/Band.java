package natgrad.seismic.invert;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import natgrad.core.Axis;
import natgrad.kernels.WorkerPool;
import natgrad.seismic.CachedGathers;
import natgrad.seismic.Floats;
import natgrad.seismic.Gathers;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.data.CausalFilter;
import natgrad.seismic.data.Noise;
import natgrad.seismic.misfit.Misfit;
import natgrad.seismic.misfit.MisfitKind;
import org.jspecify.annotations.Nullable;

/**
 * A survey and its data after a band's filter and the gates.
 *
 * <p>Filtering the data is the same as firing the filtered wavelet, so the filter usually costs nothing, and a low band
 * can run on a coarse grid with few samples. That fails where the traces' starts are muted: the filter would spread the
 * modelled first arrivals past the mute, and the data no longer have theirs. There the survey keeps its wavelet, and
 * modelled traces are muted first and filtered afterwards, as the data were.
 *
 * @param afterGates the filter that modelled traces still need, if the wavelet has not passed through it
 * @param cutoff in hertz, or the wavelet's highest frequency if that is lower
 * @param period the dominant one, in samples
 * @param energy half the sum of the squares of the data
 * @param noiseVariance of a sample, on average
 * @param cacheBytes the most to keep of its gathers, and again of those that a step makes from them
 */
record Band(
        Survey survey,
        Gathers observed,
        @Nullable CausalFilter afterGates,
        double cutoff,
        double period,
        double energy,
        double noiseVariance,
        long cacheBytes) {
    /** Samples in the shortest period. */
    private static final double SAMPLES_PER_PERIOD = 2.8;

    private static final double NEGLIGIBLE_NOISE = 1e-12;

    static Band of(InversionInput input, @Nullable CausalFilter filter, double cutoff, long cacheBytes) {
        Survey whole = input.survey();
        List<Shot> shots = whole.shots();
        int samples = whole.time().size();
        Survey filtered = survey(whole, filter);
        boolean late = filter != null && hasTopMutes(whole);
        Survey survey = late ? whole : filtered;
        int decimation = (int) Math.round(survey.time().spacing() / whole.time().spacing());
        UnaryOperator<float[]> pass = gather -> filter == null ? gather : filter.apply(gather, samples, decimation);
        Gathers ungated = shot -> pass.apply(input.observed().gather(shot));
        Gathers observed = new CachedGathers(
                shot -> late
                        ? pass.apply(shots.get(shot).gated(input.observed().gather(shot), whole.time()))
                        : shots.get(shot).gated(ungated.gather(shot), survey.time()),
                shots.size(),
                cacheBytes);
        Ranks ranks = input.ranks();
        double energy = energy(survey, ranks, observed);
        // A mute hides the quiet times, so the noise is measured without the gates.
        boolean gated = shots.stream().anyMatch(shot -> !shot.gates().isEmpty());
        double variance = Noise.beforeArrivals(
                survey, gated ? ungated : observed, input.range().fastest(), ranks);
        return new Band(
                survey,
                observed,
                late ? filter : null,
                Math.min(cutoff, filtered.wavelet().highestFrequency()),
                1 / (filtered.wavelet().meanFrequency() * survey.time().spacing()),
                energy / 2,
                gated ? variance * passedShare(survey, ranks) : variance,
                cacheBytes);
    }

    private static boolean hasTopMutes(Survey survey) {
        return survey.shots().stream()
                .flatMap(shot -> shot.gates().stream())
                .anyMatch(gate -> gate.from() > survey.time().origin());
    }

    /** The survey with a filtered wavelet, sampled no more finely than that needs. */
    static Survey survey(Survey survey, @Nullable CausalFilter filter) {
        if (filter == null) {
            return survey;
        }
        Axis time = survey.time();
        Wavelet wavelet = filter.apply(survey.wavelet());
        int decimation = Math.max(1, (int) (1 / (SAMPLES_PER_PERIOD * wavelet.highestFrequency() * time.spacing())));
        return new Survey(
                survey.shots(),
                wavelet,
                new Axis(Math.ceilDiv(time.size(), decimation), decimation * time.spacing(), time.origin()));
    }

    /** The energy of all gathers, each from the rank that owns it. */
    private static double energy(Survey survey, Ranks ranks, Gathers gathers) {
        double[] energies = new double[survey.shots().size()];
        int[] own = ranks.share(energies.length);
        WorkerPool.forEach(own.length, index -> {
            float[] gather = gathers.gather(own[index]);
            energies[own[index]] = Floats.energy(gather, 0, gather.length);
        });
        return Arrays.stream(ranks.sum(energies)).sum();
    }

    /** The mean square of the gates. */
    private static double passedShare(Survey survey, Ranks ranks) {
        List<Shot> shots = survey.shots();
        Gathers gates =
                shot -> shots.get(shot).gated(Floats.of(survey.gatherSize(shots.get(shot)), _ -> 1), survey.time());
        return energy(survey, ranks, gates) / samples(survey);
    }

    private static double samples(Survey survey) {
        return survey.shots().stream().mapToDouble(survey::gatherSize).sum();
    }

    /** The misfit of this band's modelled gathers, as they leave the solver. */
    Misfit misfit(MisfitKind kind) {
        int samples = survey.time().size();
        Misfit misfit = kind.on(samples, period);
        CausalFilter filter = afterGates;
        return filter == null
                ? misfit
                : misfit.after(gather -> filter.apply(gather, samples, 1), this::transposedFilter);
    }

    /** The transpose of what modelled gathers still pass through. */
    float[] transposedFilter(float[] gather) {
        return afterGates == null
                ? gather
                : afterGates.applyTranspose(gather, survey.time().size());
    }

    /** The least-squares misfit that the true model would have. */
    double noiseMisfit() {
        return noiseVariance / 2 * samples(survey);
    }

    /** Whether the noise is no more than rounding, so that there is none to fit. */
    boolean isClean() {
        return noiseMisfit() < NEGLIGIBLE_NOISE * energy;
    }
}
