package natgrad.cli.report;

import java.awt.geom.Ellipse2D;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import natgrad.cli.job.Job;
import natgrad.cli.picture.Curves;
import natgrad.cli.picture.Picture;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.Range;

/** Pictures of what was fired, and where. */
final class SurveyPictures {
    private static final int MOST_SHOTS = 100;
    private static final int MOST_POINTS = 20_000;
    private static final int POINTS = 300;

    /** A wavelet is drawn until it stays below this share of its peak. */
    private static final double FADED = 0.005;

    private SurveyPictures() {}

    static Picture wavelets(Run run) {
        List<Wavelet> wavelets = run.result().wavelets();
        Wavelet last = wavelets.getLast();
        double[] samples = last.samples();
        double peak = Vectors.maxAbs(samples);
        double length = 1.2
                * last.interval()
                * IntStream.range(0, samples.length)
                        .filter(i -> Math.abs(samples[i]) >= FADED * peak)
                        .max()
                        .orElseThrow();
        double strongest = amplitude(last, last.peakFrequency());
        Curves signals = new Curves("Time (s)", "Amplitude over the last peak", false);
        Curves spectra = new Curves("Frequency (Hz)", "Spectrum over the last peak", false);
        for (int band = 0; band < wavelets.size(); band++) {
            Wavelet wavelet = wavelets.get(band);
            String name = "Calibration " + (band + 1);
            double step = Math.clamp(length / POINTS, wavelet.interval() / 4, wavelet.interval());
            double[] signal = wavelet.resampled(step);
            for (int i = 0; i < signal.length && i * step <= length; i++) {
                signals.add(name, i * step, signal[i] / peak);
            }
            for (int i = 0; i <= POINTS; i++) {
                double frequency = 1.1 * last.highestFrequency() * i / POINTS;
                spectra.add(name, frequency, amplitude(wavelet, frequency) / strongest);
            }
        }
        return new Picture(List.of(signals.chart(), spectra.chart()), 2, 500, 320);
    }

    private static double amplitude(Wavelet wavelet, double frequency) {
        return Vectors.norm(wavelet.spectrum(2 * Math.PI * frequency));
    }

    static Picture geometry(Job job, Run run) {
        Survey survey = run.observed().survey();
        List<Axis> axes = job.domain().axes();
        boolean solid = axes.size() == 3;
        Curves coverage = new Curves("x (km)", solid ? "y (km)" : "Shot", false);
        Curves depths = new Curves("x (km)", "Depth (m)", false);
        int[] shown = survey.spreadOut(solid ? MOST_POINTS : MOST_SHOTS);
        // On a map, a spread that several shots share is drawn once.
        Set<Spread> drawn = new HashSet<>();
        int[] spreads = Arrays.stream(survey.spreadOut(MOST_SHOTS))
                .filter(index -> drawn.add(survey.shots().get(index).receivers()) || !solid)
                .toArray();
        for (String role : List.of("Receivers", "Sources")) {
            boolean sources = role.equals("Sources");
            for (int index : sources ? shown : spreads) {
                Shot shot = survey.shots().get(index);
                Spread points = sources ? shot.sources() : shot.receivers();
                int step = Math.ceilDiv(points.size(), MOST_POINTS / spreads.length);
                for (int i = 0; i < points.size(); i += step) {
                    double[] position = points.position(i);
                    coverage.add(
                            role,
                            position[0] / 1000,
                            solid
                                    ? position[1] / 1000
                                    : run.observed().numbers().get(index).doubleValue());
                    depths.add(role, position[0] / 1000, position[axes.size() - 1]);
                }
            }
        }
        Axis x = axes.getFirst();
        Well middle = Well.among(job, 0.5);
        for (int column = 0; column < x.size(); column++) {
            depths.add(
                    "First free node",
                    x.position(column) / 1000,
                    job.domain().depth().position(middle.atX(column).fixedNodes()));
        }
        JFreeChart map = dotted(coverage, x);
        if (solid) {
            map.getXYPlot().getRangeAxis().setRange(kilometres(axes.get(1)));
        }
        JFreeChart section = dotted(depths, x);
        section.getXYPlot().getRangeAxis().setInverted(true);
        return new Picture(List.of(map, section), 2, 500, solid ? 500 : 360);
    }

    private static Range kilometres(Axis axis) {
        return new Range((axis.origin() - axis.spacing()) / 1000, (axis.last() + axis.spacing()) / 1000);
    }

    /** Draws the first two series, receivers and sources, as dots across the whole model. */
    private static JFreeChart dotted(Curves curves, Axis x) {
        JFreeChart chart = curves.chart();
        XYLineAndShapeRenderer renderer =
                (XYLineAndShapeRenderer) chart.getXYPlot().getRenderer();
        for (int series = 0; series < 2; series++) {
            double radius = series == 0 ? 1.2 : 3;
            renderer.setSeriesLinesVisible(series, false);
            renderer.setSeriesShapesVisible(series, true);
            renderer.setSeriesShape(series, new Ellipse2D.Double(-radius, -radius, 2 * radius, 2 * radius));
        }
        // The few sources go on top of the many receivers.
        chart.getXYPlot().setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
        chart.getXYPlot().getDomainAxis().setRange(kilometres(x));
        return chart;
    }
}
