package natgrad.cli.picture;

import java.awt.BasicStroke;
import java.awt.Color;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** A chart of named lines. */
public final class Curves {
    /** Okabe and Ito's colours, which stay apart for colour-blind readers. */
    private static final int[] COLOURS = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000};

    private static final int MOST_DECADE_LABELS = 8;

    private final Map<String, XYSeries> lines = new LinkedHashMap<>();
    private final String across;
    private final String up;
    private final boolean logarithmic;

    public Curves(String across, String up, boolean logarithmic) {
        this.across = across;
        this.up = up;
        this.logarithmic = logarithmic;
    }

    public static Color colour(int line) {
        return new Color(COLOURS[line % COLOURS.length]);
    }

    /** Extends a line. A point that the axes cannot show is left out. */
    public void add(String line, double x, double y) {
        XYSeries series = lines.computeIfAbsent(line, name -> new XYSeries(name, false));
        if (Double.isFinite(y) && (y > 0 || !logarithmic)) {
            series.add(x, y, false);
        }
    }

    public JFreeChart chart() {
        XYSeriesCollection data = new XYSeriesCollection();
        XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(true, false);
        for (XYSeries series : lines.values()) {
            renderer.setSeriesPaint(data.getSeriesCount(), colour(data.getSeriesCount()));
            renderer.setSeriesStroke(data.getSeriesCount(), new BasicStroke(1.8f));
            data.addSeries(series);
        }
        renderer.setDefaultLegendTextFont(Style.TEXT);
        return Style.chart(
                null,
                new XYPlot(data, Style.axis(across), logarithmic ? decades(data) : Style.axis(up), renderer),
                lines.size() > 1);
    }

    private ValueAxis decades(XYSeriesCollection data) {
        LogAxis axis = Style.labelled(new LogAxis(up));
        axis.setNumberFormatOverride(Style.format("0E0"));
        double lowest = Math.floor(Math.log10(data.getRangeLowerBound(false)));
        double highest = Math.ceil(Math.log10(data.getRangeUpperBound(false)));
        if (highest > lowest) {
            axis.setSmallestValue(Double.MIN_NORMAL);
            axis.setRange(Math.pow(10, lowest), Math.pow(10, highest));
            axis.setTickUnit(new NumberTickUnit(Math.ceil((highest - lowest) / MOST_DECADE_LABELS)));
        }
        return axis;
    }
}
