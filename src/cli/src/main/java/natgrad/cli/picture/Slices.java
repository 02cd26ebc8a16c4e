package natgrad.cli.picture;

import java.awt.BasicStroke;
import java.awt.Color;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Domain;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.ValueMarker;

/** What pictures show of a model: all of it in 2-D, and in 3-D the three planes through one node. */
public final class Slices {
    private static final double LOWEST_DECIBELS = -60;
    private static final int WIDTH = 1000;
    private static final int SLICE_WIDTH = 430;

    /** Pixels that a panel's title and axis take. */
    private static final int MARGIN = 85;

    /** A model's values on each plane, with their colours. */
    public record Panel(String title, List<double[]> planes, List<ColourScale> scales, String unit) {}

    private record Plane(int across, int vertical) {}

    private final List<Axis> axes;
    private final int[] centre;
    private final List<Plane> planes;

    /** The centre is a node's index on each axis. */
    public Slices(Domain domain, int[] centre) {
        this.axes = domain.axes();
        this.centre = centre.clone();
        this.planes = axes.size() == 2
                ? List.of(new Plane(0, 1))
                : List.of(new Plane(0, 2), new Plane(1, 2), new Plane(0, 1));
    }

    /** Velocity models on one colour scale, but for the depth slices, whose range is far narrower. They share another. */
    public List<Panel> velocities(Map<String, double[]> models) {
        Map<String, List<double[]>> cuts = new LinkedHashMap<>();
        models.forEach((title, model) -> cuts.put(title, cut(node -> model[node])));
        List<ColourScale> scales = planes.stream()
                .map(plane -> {
                    var range = IntStream.range(0, planes.size())
                            .filter(other -> planes.get(other).vertical == plane.vertical)
                            .mapToObj(other ->
                                    cuts.values().stream().flatMapToDouble(cut -> Arrays.stream(cut.get(other))))
                            .flatMapToDouble(values -> values)
                            .summaryStatistics();
                    return ColourScale.rising(range.getMin(), range.getMax());
                })
                .toList();
        return cuts.entrySet().stream()
                .map(cut -> new Panel(cut.getKey(), cut.getValue(), scales, "m/s"))
                .toList();
    }

    public Panel change(String title, IntToDoubleFunction value) {
        List<double[]> cut = cut(value);
        return new Panel(title, cut, Collections.nCopies(cut.size(), ColourScale.signed(clip(cut))), "m/s");
    }

    /** Shares of 1, from −60 to 0 dB. */
    public Panel decibels(String title, double[] shares) {
        List<double[]> cut = cut(node -> Math.clamp(10 * Math.log10(shares[node]), LOWEST_DECIBELS, 0));
        return new Panel(title, cut, Collections.nCopies(cut.size(), ColourScale.rising(LOWEST_DECIBELS, 0)), "dB");
    }

    /** Values whose size means nothing. */
    public Panel image(double[] image) {
        List<double[]> cut = cut(node -> image[node]);
        double clip = clip(cut);
        return new Panel(
                "Image",
                cut.stream().map(plane -> Vectors.scale(1 / clip, plane)).toList(),
                Collections.nCopies(cut.size(), ColourScale.signed(1)),
                "Clipped");
    }

    private static double clip(List<double[]> cut) {
        double[] all = cut.stream().flatMapToDouble(Arrays::stream).toArray();
        return ColourScale.clip(all.length, i -> all[i]);
    }

    private List<double[]> cut(IntToDoubleFunction value) {
        return planes.stream()
                .map(plane -> {
                    int height = axes.get(plane.vertical).size();
                    return Vectors.of(axes.get(plane.across).size() * height, i -> {
                        int node = 0;
                        for (int axis = 0; axis < axes.size(); axis++) {
                            node = node * axes.get(axis).size()
                                    + (axis == plane.across
                                            ? i / height
                                            : axis == plane.vertical ? i % height : centre[axis]);
                        }
                        return value.applyAsDouble(node);
                    });
                })
                .toList();
    }

    /** A row for each panel. */
    public Picture picture(List<Panel> panels) {
        List<JFreeChart> charts = panels.stream()
                .flatMap(panel -> IntStream.range(0, planes.size()).mapToObj(plane -> chart(panel, plane)))
                .toList();
        double aspect = length(axes.getLast()) / length(axes.getFirst());
        return planes.size() > 1
                ? new Picture(charts, planes.size(), SLICE_WIDTH, SLICE_WIDTH - MARGIN)
                : new Picture(
                        charts,
                        charts.size() > 5 ? 2 : 1,
                        WIDTH,
                        MARGIN + (int) ((WIDTH - 2 * MARGIN) * Math.clamp(aspect, 0.2, 0.8)));
    }

    private JFreeChart chart(Panel panel, int index) {
        Plane plane = planes.get(index);
        String place = IntStream.range(0, axes.size())
                .filter(axis -> axis != plane.across && axis != plane.vertical)
                .mapToObj(axis -> String.format(Locale.ROOT, "%s = %.2f km", letter(axis), crossing(axis)))
                .collect(Collectors.joining());
        JFreeChart chart = Sections.chart(
                place.isEmpty() ? panel.title : panel.title + "\n" + place,
                side(plane.across),
                side(plane.vertical),
                plane.vertical == axes.size() - 1,
                panel.planes.get(index),
                panel.scales.get(index),
                panel.unit);
        if (!place.isEmpty()) {
            chart.getXYPlot().addDomainMarker(mark(plane.across));
            chart.getXYPlot().addRangeMarker(mark(plane.vertical));
        }
        return chart;
    }

    /** Where another plane cuts this one. */
    private ValueMarker mark(int axis) {
        return new ValueMarker(
                crossing(axis),
                Color.BLACK,
                new BasicStroke(0.6f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_MITER, 1, new float[] {3, 5}, 0));
    }

    private double crossing(int axis) {
        return axes.get(axis).position(centre[axis]) / 1000;
    }

    private char letter(int axis) {
        return Domain.axisNames(axes.size()).charAt(axis);
    }

    private Sections.Side side(int axis) {
        Axis metres = axes.get(axis);
        return new Sections.Side(
                (axis == axes.size() - 1 ? "Depth" : String.valueOf(letter(axis))) + " (km)",
                new Axis(metres.size(), metres.spacing() / 1000, metres.origin() / 1000));
    }

    private static double length(Axis axis) {
        return axis.size() * axis.spacing();
    }
}
