package natgrad.cli.picture;

import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import natgrad.core.Axis;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.title.PaintScaleLegend;
import org.jfree.chart.ui.RectangleEdge;

/** Charts of values on a grid, in colour. */
public final class Sections {
    private static final int WIDTH = 1000;

    /** Pixels that a panel's title and axis take. */
    private static final int MARGIN = 85;

    /** A model with its colours. */
    public record Panel(String title, double[] values, ColourScale scale, String unit) {}

    /** An axis with its label. */
    public record Side(String label, Axis axis) {
        private NumberAxis drawn() {
            NumberAxis drawn = Style.axis(label);
            drawn.setRange(axis.position(0) - axis.spacing() / 2, axis.last() + axis.spacing() / 2);
            return drawn;
        }
    }

    private Sections() {}

    /** Velocity models one above another, on one colour scale. */
    public static Picture velocities(Domain domain, Map<String, double[]> models) {
        return of(domain, onOneScale(models));
    }

    public static List<Panel> onOneScale(Map<String, double[]> velocities) {
        var range = velocities.values().stream().flatMapToDouble(Arrays::stream).summaryStatistics();
        ColourScale scale = ColourScale.rising(range.getMin(), range.getMax());
        return velocities.entrySet().stream()
                .map(model -> new Panel(model.getKey(), model.getValue(), scale, "m/s"))
                .toList();
    }

    public static Picture of(Domain domain, List<Panel> panels) {
        Side x = new Side("x (km)", kilometres(domain.axes().getFirst()));
        Side z = new Side("Depth (km)", kilometres(domain.depth()));
        List<JFreeChart> charts = panels.stream()
                .map(panel -> chart(panel.title(), x, z, true, panel.values(), panel.scale(), panel.unit()))
                .toList();
        double aspect = z.axis().size()
                * z.axis().spacing()
                / (x.axis().size() * x.axis().spacing());
        return new Picture(
                charts,
                charts.size() > 5 ? 2 : 1,
                WIDTH,
                MARGIN + (int) ((WIDTH - 2 * MARGIN) * Math.clamp(aspect, 0.2, 0.8)));
    }

    private static Axis kilometres(Axis metres) {
        return new Axis(metres.size(), metres.spacing() / 1000, metres.origin() / 1000);
    }

    public static JFreeChart gather(String title, Axis time, float[] gather) {
        Side receivers = new Side("Receiver", new Axis(gather.length / time.size(), 1, 1));
        return chart(
                title,
                receivers,
                new Side("Time (s)", time),
                true,
                Floats.widen(gather, 1 / ColourScale.clip(gather.length, i -> gather[i])),
                ColourScale.signed(1),
                "Pressure, clipped");
    }

    /** The values are stored with the vertical axis fastest, and that axis may point down. */
    public static JFreeChart chart(
            String title,
            Side across,
            Side vertical,
            boolean downwards,
            double[] values,
            ColourScale scale,
            String unit) {
        int height = vertical.axis().size();
        BufferedImage image = new BufferedImage(across.axis().size(), height, BufferedImage.TYPE_INT_RGB);
        for (int i = 0; i < values.length; i++) {
            image.setRGB(
                    i / height,
                    downwards ? i % height : height - 1 - i % height,
                    scale.getPaint(values[i]).getRGB());
        }
        XYPlot plot = new XYPlot(null, across.drawn(), vertical.drawn(), null);
        plot.getRangeAxis().setInverted(downwards);
        plot.setBackgroundImage(image);
        plot.setBackgroundImageAlpha(1);
        plot.setDomainGridlinesVisible(false);
        plot.setRangeGridlinesVisible(false);
        PaintScaleLegend legend = new PaintScaleLegend(scale, Style.axis(unit));
        legend.setPosition(RectangleEdge.RIGHT);
        legend.setAxisLocation(AxisLocation.BOTTOM_OR_RIGHT);
        legend.setMargin(6, 4, 46, 2);
        JFreeChart chart = Style.chart(title, plot, false);
        chart.addSubtitle(legend);
        return chart;
    }
}
