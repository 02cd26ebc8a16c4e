package natgrad.pinn;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.core.matrix.Matrix;

/** The scaled residuals of some conditions, one after another, as a function of a network's parameters. */
final class Residuals {
    /** Long enough for vector loops, short enough for a layer to stay in cache. */
    private static final int BLOCK_POINTS = 256;

    private record Block(Condition condition, Channels channels, List<double[]> points, int firstRow) {}

    private record Swept(Block block, Sweep sweep, double[] values, double[][] slopes) {}

    private final Network network;
    private final List<Block> blocks = new ArrayList<>();
    private final int rows;

    Residuals(Network network, List<Condition> conditions) {
        this.network = network;
        int row = 0;
        for (Condition condition : conditions) {
            List<double[]> points = condition.points();
            if (points.stream().anyMatch(point -> point.length != network.inputs())) {
                throw new InputException(
                        "Every point needs %d coordinates, one for each input of the network.", network.inputs());
            }
            Channels channels = new Channels(condition);
            for (int start = 0; start < points.size(); start += BLOCK_POINTS) {
                int end = Math.min(start + BLOCK_POINTS, points.size());
                blocks.add(new Block(condition, channels, points.subList(start, end), row + start));
            }
            row += points.size();
        }
        this.rows = row;
    }

    int rows() {
        return rows;
    }

    Values at(double[] parameters) {
        Vectors.requireSize(parameters, network.parameters());
        return new Values(
                blocks.parallelStream().map(block -> sweep(block, parameters)).toList());
    }

    private Swept sweep(Block block, double[] parameters) {
        Channels channels = block.channels();
        Sweep sweep = new Sweep(network, parameters, channels, block.points());
        double scale = block.condition().scale();
        double[][] units = new double[channels.count()][];
        Arrays.setAll(units, channel -> Vectors.of(units.length, other -> other == channel ? 1 : 0));
        double[] values = new double[block.points().size()];
        double[][] slopes = new double[channels.count()][values.length];
        for (int p = 0; p < values.length; p++) {
            int point = p;
            Term residual = block.condition()
                    .residual()
                    .apply(new Field(block.points().get(p), axes -> {
                        int channel = channels.index(axes);
                        return new Term(sweep.output(channel, point), units[channel]);
                    }));
            values[p] = scale * residual.value();
            for (int channel = 0; channel < slopes.length; channel++) {
                slopes[channel][p] = scale * residual.slope(channel);
            }
        }
        return new Swept(block, sweep, values, slopes);
    }

    /** The residuals r at one set of parameters. */
    final class Values {
        private final List<Swept> swept;

        private Values(List<Swept> swept) {
            this.swept = swept;
        }

        double[] values() {
            return swept.stream()
                    .flatMapToDouble(part -> Arrays.stream(part.values()))
                    .toArray();
        }

        Matrix jacobian() {
            Matrix jacobian = new Matrix(rows, network.parameters());
            swept.parallelStream()
                    .forEach(part -> part.sweep()
                            .backward(
                                    part.slopes(),
                                    (parameter, column) ->
                                            jacobian.put(part.block().firstRow(), parameter, column)));
            return jacobian;
        }

        /** Jᵀr, without forming J. Blocks are summed in order, so the result does not depend on the threads. */
        double[] gradient() {
            double[] sum = new double[network.parameters()];
            swept.parallelStream()
                    .map(part -> {
                        double[] share = new double[sum.length];
                        part.sweep()
                                .backward(
                                        part.slopes(),
                                        (parameter, column) -> share[parameter] = Vectors.dot(column, part.values()));
                        return share;
                    })
                    .forEachOrdered(share -> Rows.addScaled(sum, 1, share));
            return sum;
        }
    }
}
