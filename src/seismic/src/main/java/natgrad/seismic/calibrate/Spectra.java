package natgrad.seismic.calibrate;

import java.util.ArrayList;
import java.util.List;
import natgrad.core.Axis;
import natgrad.seismic.Floats;
import natgrad.seismic.data.PowerSpectrum;

/** The power spectra of a typical trace as observed, as modelled, and of the difference. They share one scale. */
public record Spectra(PowerSpectrum observed, PowerSpectrum modelled, PowerSpectrum residual) {
    /** Each pair has its own filter, and is scaled so that the observed trace has unit energy. */
    static Spectra of(List<TracePair> pairs, List<MatchingFilter> filters, Axis time) {
        List<float[]> observed = new ArrayList<>();
        List<float[]> modelled = new ArrayList<>();
        List<float[]> residuals = new ArrayList<>();
        for (int i = 0; i < pairs.size(); i++) {
            float[] p = pairs.get(i).predicted(filters.get(i));
            float[] d = pairs.get(i).gatedObserved();
            TraceFit fit = TraceFit.of(p, d, 0, 0);
            if (fit.observed() > 0) {
                double scale = 1 / Math.sqrt(fit.observed());
                observed.add(Floats.scale(scale, d));
                modelled.add(Floats.scale(scale * fit.gain(), p));
                residuals.add(Floats.of(d.length, k -> scale * (fit.gain() * p[k] - d[k])));
            }
        }
        return new Spectra(median(observed, time), median(modelled, time), median(residuals, time));
    }

    private static PowerSpectrum median(List<float[]> traces, Axis time) {
        return PowerSpectrum.median(
                PowerSpectrum.of(traces.isEmpty() ? List.of(new float[time.size()]) : traces, time));
    }
}
