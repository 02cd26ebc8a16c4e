package natgrad.cli.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import natgrad.cli.job.Job;
import natgrad.cli.picture.ColourScale;
import natgrad.cli.picture.Curves;
import natgrad.cli.picture.Picture;
import natgrad.cli.picture.Sections;
import natgrad.cli.picture.Style;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.PlotOrientation;

/** Pictures of a run's velocity models. */
final class ModelPictures {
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
        List<Sections.Panel> panels = new ArrayList<>(Sections.onOneScale(models(job, run)));
        double[] update = Vectors.subtract(run.result().velocity(), job.velocity());
        panels.add(new Sections.Panel(
                "Update", update, ColourScale.signed(ColourScale.clip(update.length, node -> update[node])), "m/s"));
        return Sections.of(job.domain(), panels);
    }

    static Picture profiles(Job job, Run run) {
        Axis x = job.domain().axes().getFirst();
        Axis z = job.domain().depth();
        var sources = job.survey().allSources().positions().stream()
                .mapToDouble(position -> position[0])
                .summaryStatistics();
        List<JFreeChart> charts = new ArrayList<>();
        for (double share : new double[] {0.2, 0.5, 0.8}) {
            int column = (int) Math.round(x.index(sources.getMin() + share * (sources.getMax() - sources.getMin())));
            Curves curves = new Curves("Depth (km)", "Velocity (km/s)", false);
            models(job, run)
                    .forEach((name, model) -> IntStream.range(0, z.size())
                            .forEach(i -> curves.add(name, z.position(i) / 1000, model[column * z.size() + i] / 1000)));
            JFreeChart chart = Style.titled(curves.chart(), Report.format("x = %.2f km", x.position(column) / 1000));
            chart.getXYPlot().setOrientation(PlotOrientation.HORIZONTAL);
            chart.getXYPlot().getDomainAxis().setInverted(true);
            charts.add(chart);
        }
        return new Picture(charts, charts.size(), 333, 420);
    }
}
