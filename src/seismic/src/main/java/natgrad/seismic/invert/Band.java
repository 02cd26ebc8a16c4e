package natgrad.seismic.invert;

import java.util.Arrays;
import java.util.List;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.kernels.WorkerPool;
import natgrad.seismic.CachedGathers;
import natgrad.seismic.Floats;
import natgrad.seismic.Gathers;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.data.CausalFilter;

/**
 * A survey and its data after whitening, low-passing and the gates, sampled no more finely than what is left needs.
 *
 * @param cutoff in hertz, or the wavelet's highest frequency if that is lower
 * @param energy half the sum of the squares of the data
 * @param noiseVariance of a sample, on average
 * @param cacheBytes the most to keep of its gathers, and again of those that a step makes from them
 */
record Band(Survey survey, Gathers observed, double cutoff, double energy, double noiseVariance, long cacheBytes) {
    /** The Butterworth order of the low-pass. A steeper one would delay the low bands out of the record. */
    private static final int ORDER = 8;

    /** Whitened power falls as this power of frequency above the knee, which helps the long wavelengths along. */
    private static final double TILT = 0.6;

    /** A free surface's ghosts take away the low frequencies, and a steeper fall gives some of them back. */
    private static final double GHOSTED_TILT = 2;

    private static final double NEGLIGIBLE_NOISE = 1e-12;

    private static final double KNEE = 0.1;

    /** Samples in the shortest period. */
    private static final double SAMPLES_PER_PERIOD = 2.8;

    /** The filter runs this much longer than the record. */
    private static final double OVERHANG = 1.5;

    /**
     * Weights each frequency's power by 1 / (the wavelet's power over its peak + floor), below a cutoff. Either may be
     * infinite, which leaves that part out.
     */
    static Band of(InversionInput input, double floor, double cutoff, long cacheBytes) {
        Survey survey = survey(input, floor, cutoff);
        if (Double.isInfinite(floor) && Double.isInfinite(cutoff)) {
            return measured(input, survey, input.observed(), cutoff, cacheBytes);
        }
        Axis time = input.survey().time();
        CausalFilter filter = filter(input, floor, cutoff);
        int decimation = (int) Math.round(survey.time().spacing() / time.spacing());
        return measured(
                input,
                survey,
                shot -> filter.apply(input.observed().gather(shot), time.size(), decimation),
                cutoff,
                cacheBytes);
    }

    /** The same band's survey alone. */
    static Survey survey(InversionInput input, double floor, double cutoff) {
        Survey survey = input.survey();
        if (Double.isInfinite(floor) && Double.isInfinite(cutoff)) {
            return survey;
        }
        Axis time = survey.time();
        Wavelet wavelet = filter(input, floor, cutoff).apply(survey.wavelet());
        int decimation = Math.max(1, (int) (1 / (SAMPLES_PER_PERIOD * wavelet.highestFrequency() * time.spacing())));
        return new Survey(
                survey.shots(),
                wavelet,
                new Axis(Math.ceilDiv(time.size(), decimation), decimation * time.spacing(), time.origin()));
    }

    private static CausalFilter filter(InversionInput input, double floor, double cutoff) {
        Axis time = input.survey().time();
        return new CausalFilter(
                frequency ->
                        Math.sqrt(whitening(input, floor, frequency) / (1 + Math.pow(frequency / cutoff, 2 * ORDER))),
                time.spacing(),
                (int) Math.ceil(OVERHANG * Math.max(time.size(), time.last() / time.spacing() + 1)));
    }

    private static double whitening(InversionInput input, double floor, double frequency) {
        if (Double.isInfinite(floor)) {
            return 1;
        }
        Wavelet wavelet = input.survey().wavelet();
        double tilt = Math.pow(
                Math.hypot(1, frequency / (KNEE * wavelet.highestFrequency())),
                -(input.domain().freeSurface() ? GHOSTED_TILT : TILT));
        return tilt / (1 + wavelet.relativePower(frequency) / floor);
    }

    private static Band measured(
            InversionInput input, Survey survey, Gathers filtered, double cutoff, long cacheBytes) {
        List<Shot> shots = survey.shots();
        Gathers observed = new CachedGathers(
                shot -> shots.get(shot).gated(filtered.gather(shot), survey.time()), shots.size(), cacheBytes);
        Ranks ranks = input.ranks();
        double[] energies = energies(survey, ranks, observed);
        // A mute hides the quiet times, so the noise is measured without the gates.
        boolean gated = shots.stream().anyMatch(shot -> !shot.gates().isEmpty());
        double variance = Noise.beforeArrivals(
                survey, gated ? filtered : observed, input.range().fastest(), ranks);
        return new Band(
                survey,
                observed,
                Math.min(cutoff, survey.wavelet().highestFrequency()),
                Arrays.stream(energies).sum() / 2,
                gated ? variance * passedShare(survey, ranks) : variance,
                cacheBytes);
    }

    /** The energy of every shot's gather, each from the rank that owns it. */
    private static double[] energies(Survey survey, Ranks ranks, Gathers gathers) {
        double[] energies = new double[survey.shots().size()];
        int[] own = ranks.share(energies.length);
        WorkerPool.forEach(own.length, index -> {
            float[] gather = gathers.gather(own[index]);
            energies[own[index]] = Floats.energy(gather, 0, gather.length);
        });
        return ranks.sum(energies);
    }

    /** The mean square of the gates. */
    private static double passedShare(Survey survey, Ranks ranks) {
        List<Shot> shots = survey.shots();
        double[] passed = energies(
                survey,
                ranks,
                shot -> shots.get(shot).gated(Floats.of(survey.gatherSize(shots.get(shot)), _ -> 1), survey.time()));
        return Vectors.sum(passed, 0, passed.length) / samples(survey);
    }

    private static double samples(Survey survey) {
        return survey.shots().stream().mapToDouble(survey::gatherSize).sum();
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
