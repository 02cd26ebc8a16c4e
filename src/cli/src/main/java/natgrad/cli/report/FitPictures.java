package natgrad.cli.report;

import java.awt.Color;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import natgrad.cli.picture.ColourScale;
import natgrad.cli.picture.Curves;
import natgrad.cli.picture.Picture;
import natgrad.cli.picture.Sections;
import natgrad.cli.picture.Style;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import natgrad.seismic.calibrate.Fit;
import natgrad.seismic.calibrate.Spectra;
import natgrad.seismic.data.Observations;
import natgrad.seismic.data.PowerSpectrum;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.RectangleAnchor;
import org.jfree.chart.ui.TextAnchor;

/** Pictures of traces, and of how well a run fits them. */
public final class FitPictures {
    private static final int BLOCKS = 10;
    private static final int NARROWEST_BLOCK = 3;
    /** Colours saturate at this multiple of a trace's root mean square. */
    private static final double SATURATION = 3;

    private FitPictures() {}

    public static Picture firstGather(Survey survey, float[] gather) {
        ShownTraces shown = ShownTraces.of(survey.shots().getFirst(), survey.time());
        double[] values = shown.values(column -> shown.column(gather, column));
        return Picture.of(
                900,
                700,
                Sections.chart(
                        "Shot 1",
                        shown.across(),
                        shown.down(),
                        true,
                        Vectors.scale(1 / ColourScale.clip(values.length, i -> values[i]), values),
                        ColourScale.signed(1),
                        "Pressure, clipped"));
    }

    static Picture spectra(Run run) {
        Spectra after = run.result().after().spectra();
        Map<String, PowerSpectrum> lines = new LinkedHashMap<>();
        lines.put("Data", after.observed());
        lines.put("Residual in the start", run.result().before().spectra().residual());
        lines.put("Residual in the result", after.residual());
        double top = 1.5 * run.result().after().wavelet().highestFrequency();
        double peak = after.observed().peak();
        Curves curves = new Curves("Frequency (Hz)", "Power (dB)", false);
        lines.forEach((name, line) -> IntStream.range(0, line.power().length)
                .filter(k -> k * line.spacing() <= top)
                .forEach(k -> curves.add(name, k * line.spacing(), 10 * Math.log10(line.power()[k] / peak))));
        return Picture.of(1000, 340, curves.chart());
    }

    static Picture gathers(Run run, Fit fit) {
        List<JFreeChart> charts = new ArrayList<>();
        fit.modelled().forEach((shot, modelled) -> charts.add(interleaved(run.observed(), shot, modelled)));
        return new Picture(charts, charts.size(), 1000 / Math.max(2, charts.size()), 620);
    }

    private static JFreeChart interleaved(Observations observations, int index, float[] modelled) {
        Shot shot = observations.survey().shots().get(index);
        Axis time = observations.survey().time();
        float[] observed = shot.gated(observations.gathers().gather(index), time);
        ShownTraces shown = ShownTraces.of(shot, time);
        Axis traces = shown.across().axis();
        int block = Math.max(
                Math.min(NARROWEST_BLOCK, Math.ceilDiv(traces.size(), 2)), Math.ceilDiv(traces.size(), BLOCKS));
        double[] values = shown.values(column -> {
            int start = shown.start(column);
            double strength = Math.sqrt(Floats.energy(observed, start, start + time.size()) / time.size());
            return Vectors.scale(
                    strength > 0 ? 1 / strength : 0,
                    shown.column(column / block % 2 == 0 ? observed : modelled, column));
        });
        double[] source = shot.sources().position(0);
        JFreeChart chart = Sections.chart(
                "Shot " + observations.numbers().get(index) + (source.length == 2 ? ", " : "\n") + Report.place(source),
                shown.across(),
                shown.down(),
                true,
                values,
                ColourScale.signed(SATURATION),
                "Pressure over the trace's rms");
        for (int first = 0; first < traces.size(); first += block) {
            chart.getXYPlot().addDomainMarker(marker(traces, first, block));
        }
        return chart;
    }

    private static IntervalMarker marker(Axis traces, int first, int block) {
        boolean modelled = first / block % 2 == 1;
        double start = traces.position(first) - traces.spacing() / 2;
        IntervalMarker marker =
                new IntervalMarker(start, start + block * traces.spacing(), new Color(0, 0, 0, modelled ? 22 : 0));
        marker.setOutlinePaint(null);
        marker.setLabel(modelled ? "M" : "O");
        marker.setLabelFont(Style.TEXT);
        marker.setLabelBackgroundColor(new Color(255, 255, 255, 200));
        marker.setLabelAnchor(RectangleAnchor.TOP);
        marker.setLabelTextAnchor(TextAnchor.TOP_CENTER);
        return marker;
    }

    static Picture misfits(Run run) {
        var range = run.history().stream().mapToDouble(Run.Row::misfit).summaryStatistics();
        Curves history = new Curves("Solves", "Misfit in the band", range.getMax() > 10 * range.getMin());
        run.history().forEach(row -> history.add(Report.format("%.3g Hz", row.band()), row.solves(), row.misfit()));
        List<Shot> shots = run.observed().survey().shots();
        boolean onLine = shots.getFirst().sources().position(0).length == 2;
        Curves byShot = new Curves(onLine ? "Source x (km)" : "Shot", "Misfit of the shot", false);
        for (int shot = 0; shot < shots.size(); shot++) {
            byShot.add(
                    "",
                    onLine
                            ? shots.get(shot).sources().position(0)[0] / 1000
                            : run.observed().numbers().get(shot).doubleValue(),
                    run.result().fit().byShot()[shot]);
        }
        JFreeChart dots = byShot.chart();
        XYLineAndShapeRenderer renderer =
                (XYLineAndShapeRenderer) dots.getXYPlot().getRenderer();
        renderer.setDefaultLinesVisible(false);
        renderer.setDefaultShapesVisible(true);
        ((NumberAxis) dots.getXYPlot().getRangeAxis()).setAutoRangeIncludesZero(true);
        if (!onLine) {
            dots.getXYPlot().getDomainAxis().setStandardTickUnits(NumberAxis.createIntegerTickUnits());
        }
        return new Picture(List.of(history.chart(), dots), 2, 500, 340);
    }
}
