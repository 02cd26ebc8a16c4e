package natgrad.seismic.io;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import natgrad.core.InputException;

/**
 * The traces of a file as a grid of [inline, crossline], with both numbers rising, whatever their order in the file.
 * Each number goes in even steps, and each pair has one trace.
 */
final class Cube {
    /** The numbers of the inlines, or of the crosslines. */
    record Numbers(long first, long step, long count) {
        static Numbers of(int[] numbers) {
            var range = Arrays.stream(numbers).summaryStatistics();
            long step = 0;
            for (int number : numbers) {
                step = divisor((long) number - range.getMin(), step);
            }
            step = Math.max(1, step);
            return new Numbers(range.getMin(), step, ((long) range.getMax() - range.getMin()) / step + 1);
        }

        private static long divisor(long a, long b) {
            return b == 0 ? a : divisor(b, a % b);
        }

        long number(long index) {
            return first + index * step;
        }

        long index(int number) {
            return (number - first) / step;
        }

        @Override
        public String toString() {
            return first + " to " + number(count - 1) + (step > 1 ? " in steps of " + step : "");
        }
    }

    private final TraceFile file;
    private final Numbers inlines;
    private final Numbers crosslines;

    /** The trace at each column of the grid. */
    private final int[] traces;

    private Cube(TraceFile file, int[] inline, int[] crossline) {
        this.file = file;
        inlines = Numbers.of(inline);
        crosslines = Numbers.of(crossline);
        // With n traces, the first gap lies within the first n + 1 columns, however wild the numbers are.
        traces = new int[inline.length + 1];
        Arrays.fill(traces, -1);
        for (int trace = 0; trace < inline.length; trace++) {
            double column =
                    (double) inlines.index(inline[trace]) * crosslines.count() + crosslines.index(crossline[trace]);
            if (column >= traces.length) {
                continue;
            }
            if (traces[(int) column] >= 0) {
                throw refusal(
                        String.format(Locale.ROOT, "traces %,d and %,d are both", traces[(int) column] + 1, trace + 1),
                        (int) column);
            }
            traces[(int) column] = trace;
        }
        for (int column = 0;
                column < Math.min(traces.length, (double) inlines.count() * crosslines.count());
                column++) {
            if (traces[column] < 0) {
                throw refusal("no trace is", column);
            }
        }
    }

    /** Nothing if the traces are not numbered. Numbers that do not fill a grid are refused. */
    static Optional<Cube> in(TraceFile file) {
        int[] inline = new int[file.traces()];
        int[] crossline = new int[file.traces()];
        file.forEachHeader((header, trace) -> {
            inline[trace] = header.stored(HeaderField.INLINE);
            crossline[trace] = header.stored(HeaderField.CROSSLINE);
        });
        return IntStream.range(0, inline.length).anyMatch(trace -> inline[trace] != 0 || crossline[trace] != 0)
                ? Optional.of(new Cube(file, inline, crossline))
                : Optional.empty();
    }

    private InputException refusal(String fault, int column) {
        return file.refusal(
                "%s at inline %d, crossline %d. A cube has one trace for each of the inlines %s and crosslines %s. If those are wrong, set the header bytes of inline and crossline.",
                fault,
                inlines.number(column / crosslines.count()),
                crosslines.number(column % crosslines.count()),
                inlines,
                crosslines);
    }

    int[] shape() {
        return new int[] {(int) inlines.count(), (int) crosslines.count(), file.samples()};
    }

    Numbers inlines() {
        return inlines;
    }

    Numbers crosslines() {
        return crosslines;
    }

    int trace(int column) {
        return traces[column];
    }

    /** A column's CDP coordinates. */
    Location place(int column) {
        TraceHeader header = file.header(trace(column));
        return new Location(header.metres(HeaderField.CDP_X), header.metres(HeaderField.CDP_Y), 0);
    }
}
