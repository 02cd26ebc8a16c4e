package natgrad.cli.picture;

import java.awt.Color;
import java.awt.Font;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.RectangleInsets;
import org.jspecify.annotations.Nullable;

/** What all charts have in common. */
public final class Style {
    public static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
    private static final Font TITLE = TEXT.deriveFont(Font.BOLD, 15);

    private Style() {}

    public static NumberAxis axis(String label) {
        NumberAxis axis = labelled(new NumberAxis(label));
        axis.setAutoRangeIncludesZero(false);
        axis.setNumberFormatOverride(format("0.####"));
        return axis;
    }

    static DecimalFormat format(String pattern) {
        return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT));
    }

    static <A extends ValueAxis> A labelled(A axis) {
        axis.setLabelFont(TEXT);
        axis.setTickLabelFont(TEXT);
        return axis;
    }

    public static JFreeChart chart(@Nullable String title, XYPlot plot, boolean legend) {
        JFreeChart chart = new JFreeChart(title, TITLE, plot, legend);
        chart.setBackgroundPaint(Color.WHITE);
        chart.setPadding(new RectangleInsets(6, 2, 2, 6));
        return chart;
    }

    public static JFreeChart titled(JFreeChart chart, String title) {
        chart.setTitle(new TextTitle(title, TITLE));
        return chart;
    }
}
