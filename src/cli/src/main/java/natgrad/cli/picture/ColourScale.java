package natgrad.cli.picture;

import java.awt.Color;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jfree.chart.renderer.PaintScale;

/** Colours for a range of values, blended between evenly spaced ones. */
public record ColourScale(double lower, double upper, int... colours) implements PaintScale {
    /** Signed colours saturate at this quantile, or only the strongest event would show. */
    private static final double CLIP = 0.99;

    /** So many values give the quantile. They are drawn at random, since even steps can all fall at one depth. */
    private static final int SAMPLE = 50_000;

    /** Dark blue through green to yellow, with lightness rising steadily. */
    public static ColourScale rising(double lower, double upper) {
        return new ColourScale(
                lower, upper > lower ? upper : lower + 1, 0x20124d, 0x38508f, 0x24868e, 0x3db873, 0xa8db34, 0xfff27a);
    }

    /** Blue through white to red, around zero. */
    public static ColourScale signed(double limit) {
        double end = limit > 0 ? limit : 1;
        return new ColourScale(-end, end, 0x14407a, 0x6fa8d2, 0xffffff, 0xe58a6c, 0x8c1424);
    }

    /** A positive size at which the colours of these values should saturate. */
    public static double clip(int count, IntToDoubleFunction value) {
        double[] sizes = (count <= SAMPLE ? IntStream.range(0, count) : new SplittableRandom(0).ints(SAMPLE, 0, count))
                .mapToDouble(i -> Math.abs(value.applyAsDouble(i)))
                .filter(size -> size > 0)
                .sorted()
                .toArray();
        return sizes.length == 0 ? 1 : sizes[(int) (CLIP * (sizes.length - 1))];
    }

    @Override
    public double getLowerBound() {
        return lower;
    }

    @Override
    public double getUpperBound() {
        return upper;
    }

    @Override
    public Color getPaint(double value) {
        double position = Math.clamp((value - lower) / (upper - lower), 0, 1) * (colours.length - 1);
        int below = Math.min((int) position, colours.length - 2);
        int rgb = 0;
        for (int shift = 0; shift <= 16; shift += 8) {
            int from = (colours[below] >> shift) & 0xff;
            int to = (colours[below + 1] >> shift) & 0xff;
            rgb |= (int) Math.round(from + (position - below) * (to - from)) << shift;
        }
        return new Color(rgb);
    }
}
