package natgrad.cli.picture;

import java.awt.image.BufferedImage;
import natgrad.core.Axis;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.title.PaintScaleLegend;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.data.xy.XYSeriesCollection;

/** Charts of values on a grid, in colour. */
public final class Sections {
    /** An axis with its label. */
    public record Side(String label, Axis axis) {
        private NumberAxis drawn() {
            NumberAxis drawn = Style.axis(label);
            drawn.setRange(axis.position(0) - axis.spacing() / 2, axis.last() + axis.spacing() / 2);
            return drawn;
        }
    }

    private Sections() {}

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
        // A plot draws markers only through a renderer with data.
        XYPlot plot =
                new XYPlot(new XYSeriesCollection(), across.drawn(), vertical.drawn(), new XYLineAndShapeRenderer());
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
