package natgrad.cli.job;

import java.util.Locale;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import natgrad.seismic.data.Relief;
import natgrad.seismic.engine.VelocityRange;

/** Refuses a survey that would run, but cannot be what its author meant. */
final class SurveyChecks {
    /** Milliseconds taken for seconds give a record in which waves cross the model hundreds of times. */
    private static final double MOST_CROSSINGS = 100;

    /** Relief of this share of a wavelength puts the surface's reflection a quarter of a cycle off. */
    private static final double MOST_RELIEF = 1.0 / 8;

    private static final String UNITS = " Frequencies are in hertz, and times in seconds.";

    private SurveyChecks() {}

    static void run(Settings settings, Earth earth, Survey survey) {
        double slowest = VelocityRange.of(earth.velocity()).slowest();
        settings.attempt(() -> requireUnits(settings, earth, survey, slowest));
        settings.attempt(() -> requireFlatGround(settings, earth, survey, slowest));
    }

    private static Survey requireUnits(Settings settings, Earth earth, Survey survey, double slowest) {
        Wavelet wavelet = survey.wavelet();
        double duration = survey.time().last();
        double diagonal = Vectors.norm(earth.domain().axes().stream()
                .mapToDouble(axis -> axis.size() * axis.spacing())
                .toArray());
        if (slowest * duration > MOST_CROSSINGS * diagonal) {
            throw settings.fault(String.format(
                    Locale.ROOT,
                    "in a record of %.4g s the slowest wave crosses the model %,.0f times, and the limit is %.0f. Check survey.duration.%s",
                    duration,
                    slowest * duration / diagonal,
                    MOST_CROSSINGS,
                    UNITS));
        }
        if (settings.has("survey.interval")
                && 2 * wavelet.peakFrequency() * survey.time().spacing() > 1) {
            throw settings.get("survey.interval")
                    .fault(String.format(
                            Locale.ROOT,
                            "samples %.4g s apart cannot hold a wavelet of %.3g Hz.%s",
                            survey.time().spacing(),
                            wavelet.peakFrequency(),
                            UNITS));
        }
        return survey;
    }

    private static Survey requireFlatGround(Settings settings, Earth earth, Survey survey, double slowest) {
        if (!earth.domain().freeSurface() || settings.has("model.water_bottom")) {
            return survey;
        }
        double relief = Relief.of(survey);
        double most = MOST_RELIEF * slowest / survey.wavelet().highestFrequency();
        if (relief > most) {
            throw settings.get("grid.free_surface")
                    .fault(String.format(
                            Locale.ROOT,
                            "the stations follow ground with %.3g m of relief, but the free surface is flat, and at these frequencies may be off by %.3g m."
                                    + " Correct the data to a flat datum and give survey.sources.z and survey.receivers.z, or leave the free surface out."
                                    + " If the stations lie on a sea bed, give model.water_bottom.",
                            relief,
                            most));
        }
        return survey;
    }
}
