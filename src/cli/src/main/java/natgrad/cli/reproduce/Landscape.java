package natgrad.cli.reproduce;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.util.Arrays;
import java.util.List;
import natgrad.cli.picture.ColourScale;
import natgrad.cli.picture.Curves;
import natgrad.cli.picture.Sections;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.annotations.XYShapeAnnotation;

/** A chart of a loss's level sets over two parameters, to draw on. */
final class Landscape {
    private static final int LEVELS = 16;
    private static final Color ARROW = new Color(0x303030);
    private static final Color MARK = Curves.colour(1);
    private static final double DOT = 0.09;

    private final JFreeChart chart;

    Landscape(String title, Axis across, Axis up, double[] losses) {
        var range = Arrays.stream(losses).summaryStatistics();
        double band = (range.getMax() - range.getMin()) / LEVELS;
        this.chart = Sections.chart(
                title,
                new Sections.Side("μ₁", across),
                new Sections.Side("μ₂", up),
                false,
                Vectors.of(losses.length, i -> range.getMin() + band * Math.round((losses[i] - range.getMin()) / band)),
                new ColourScale(range.getMin(), range.getMax(), 0xfff7c2, 0xc4e6c3, 0x7fc4d6, 0x5f86c4),
                "Loss");
    }

    JFreeChart chart() {
        return chart;
    }

    /** An arrow of a fixed length, which shows a direction alone. */
    void arrow(double[] from, double[] direction, double length) {
        double[] shaft = Vectors.scale(length / Vectors.norm(direction), direction);
        double[] tip = Vectors.add(from, 1, shaft);
        double[] neck = Vectors.add(from, 0.65, shaft);
        double[] side = {-0.2 * shaft[1], 0.2 * shaft[0]};
        draw(List.of(from, tip, Vectors.add(neck, 1, side), tip, Vectors.subtract(neck, side)), ARROW, 0.9f);
    }

    void line(List<double[]> points) {
        draw(points, MARK, 2);
    }

    void dot(double[] point) {
        Ellipse2D disc = new Ellipse2D.Double(point[0] - DOT, point[1] - DOT, 2 * DOT, 2 * DOT);
        chart.getXYPlot().addAnnotation(new XYShapeAnnotation(disc, new BasicStroke(1), Color.BLACK, MARK));
    }

    private void draw(List<double[]> points, Color colour, float width) {
        Path2D path = new Path2D.Double();
        path.moveTo(points.getFirst()[0], points.getFirst()[1]);
        points.forEach(point -> path.lineTo(point[0], point[1]));
        BasicStroke stroke = new BasicStroke(width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
        chart.getXYPlot().addAnnotation(new XYShapeAnnotation(path, stroke, colour));
    }
}
