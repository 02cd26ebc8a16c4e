package natgrad.cli.report;

import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import natgrad.cli.picture.ColourScale;
import natgrad.cli.picture.Curves;
import natgrad.cli.picture.Picture;
import natgrad.cli.picture.Sections;
import natgrad.cli.picture.Style;
import natgrad.core.Axis;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;
import natgrad.seismic.field.Observations;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.RectangleAnchor;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.xy.XYSeriesCollection;

/** Pictures of how well a run fits its data. */
final class FitPictures {
    private static final int BLOCKS = 10;
    private static final int MOST_TRACES = 400;
    private static final int MOST_SAMPLES = 1000;

    /** Colours saturate at this multiple of a trace's root mean square. */
    private static final double SATURATION = 3;

    private FitPictures() {}

    static Picture gathers(Run run) {
        List<JFreeChart> charts = new ArrayList<>();
        run.result()
                .fit()
                .modelled()
                .forEach((shot, modelled) -> charts.add(interleaved(run.observed(), shot, modelled)));
        return new Picture(charts, charts.size(), 1000 / Math.max(2, charts.size()), 620);
    }

    private static JFreeChart interleaved(Observations observations, int index, float[] modelled) {
        Shot shot = observations.survey().shots().get(index);
        Axis time = observations.survey().time();
        float[] observed = shot.gated(observations.gathers().gather(index), time);
        int across = Math.ceilDiv(shot.receivers().size(), MOST_TRACES);
        int down = Math.ceilDiv(time.size(), MOST_SAMPLES);
        Axis traces = new Axis(Math.ceilDiv(shot.receivers().size(), across), across, 1);
        Axis times = new Axis(Math.ceilDiv(time.size(), down), down * time.spacing(), time.origin());
        int block = Math.ceilDiv(traces.size(), BLOCKS);
        double[] values = new double[traces.size() * times.size()];
        for (int trace = 0; trace < traces.size(); trace++) {
            int start = trace * across * time.size();
            double strength = Math.sqrt(Floats.energy(observed, start, start + time.size()) / time.size());
            float[] shown = trace / block % 2 == 0 ? observed : modelled;
            for (int i = 0; i < times.size() && strength > 0; i++) {
                values[trace * times.size() + i] = shown[start + i * down] / strength;
            }
        }
        JFreeChart chart = Sections.chart(
                Report.format(
                        "Shot %d, x = %.2f km",
                        observations.numbers().get(index), shot.sources().position(0)[0] / 1000),
                new Sections.Side("Trace", traces),
                new Sections.Side("Time (s)", times),
                true,
                values,
                ColourScale.signed(SATURATION),
                "Pressure over the trace's rms");
        // A plot draws markers only through a renderer with data.
        chart.getXYPlot().setDataset(new XYSeriesCollection());
        chart.getXYPlot().setRenderer(new XYLineAndShapeRenderer());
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
        Curves byShot = new Curves("Source x (km)", "Misfit of the shot", false);
        List<Shot> shots = run.observed().survey().shots();
        for (int shot = 0; shot < shots.size(); shot++) {
            byShot.add(
                    "",
                    shots.get(shot).sources().position(0)[0] / 1000,
                    run.result().fit().byShot()[shot]);
        }
        JFreeChart dots = byShot.chart();
        XYLineAndShapeRenderer renderer =
                (XYLineAndShapeRenderer) dots.getXYPlot().getRenderer();
        renderer.setDefaultLinesVisible(false);
        renderer.setDefaultShapesVisible(true);
        dots.getXYPlot().getRangeAxis().setLowerBound(0);
        return new Picture(List.of(history.chart(), dots), 2, 500, 340);
    }
}
