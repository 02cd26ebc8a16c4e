package natgrad.cli.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import natgrad.cli.job.Job;
import natgrad.cli.picture.Curves;
import natgrad.cli.picture.Picture;
import natgrad.cli.picture.Slices;
import natgrad.cli.picture.Style;
import natgrad.core.Axis;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.PlotOrientation;

/** Pictures of a job's models and images. */
public final class ModelPictures {
    /** The depth slice lies this share of the way down the nodes that may change. */
    private static final double SLICE_DEPTH = 0.3;

    private ModelPictures() {}

    private static Map<String, double[]> models(Job job, Run run) {
        Map<String, double[]> models = new LinkedHashMap<>();
        models.put("Start", job.velocity());
        models.put("Result", run.result().velocity());
        if (job.truth() != null) {
            models.put("Truth", job.truth());
        }
        return models;
    }

    static Picture sections(Job job, Run run) {
        Slices slices = slices(job);
        List<Slices.Panel> panels = new ArrayList<>(slices.velocities(models(job, run)));
        double[] result = run.result().velocity();
        panels.add(slices.change("Update", node -> result[node] - job.velocity()[node]));
        return slices.picture(panels);
    }

    static Picture illumination(Job job, Run run) {
        Slices slices = slices(job);
        return slices.picture(
                List.of(slices.decibels("Illumination", run.result().illumination())));
    }

    static Picture velocities(Job job, Map<String, double[]> models) {
        Slices slices = slices(job);
        return slices.picture(slices.velocities(models));
    }

    public static Picture image(Job job, double[] image) {
        Slices slices = slices(job);
        return slices.picture(List.of(slices.image(image)));
    }

    private static Slices slices(Job job) {
        Well well = Well.among(job, 0.5);
        int depths = job.domain().depth().size();
        int fixed = well.fixedNodes();
        return new Slices(
                job.domain(), well.node(Math.min(depths - 1, fixed + (int) (SLICE_DEPTH * (depths - fixed)))));
    }

    static Picture profiles(Job job, Run run) {
        Axis z = job.domain().depth();
        List<JFreeChart> charts = new ArrayList<>();
        for (double share : new double[] {0.2, 0.5, 0.8}) {
            Well well = Well.among(job, share);
            Curves curves = new Curves("Depth (km)", "Velocity (km/s)", false);
            models(job, run)
                    .forEach((name, model) -> IntStream.range(0, z.size())
                            .forEach(i -> curves.add(name, z.position(i) / 1000, model[well.top() + i] / 1000)));
            JFreeChart chart = Style.titled(curves.chart(), Report.place(well.position()));
            chart.getXYPlot().setOrientation(PlotOrientation.HORIZONTAL);
            chart.getXYPlot().getDomainAxis().setInverted(true);
            charts.add(chart);
        }
        return new Picture(charts, charts.size(), 333, 420);
    }
}
