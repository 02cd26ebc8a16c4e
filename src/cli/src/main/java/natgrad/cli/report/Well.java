package natgrad.cli.report;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import natgrad.cli.job.Job;
import natgrad.core.Axis;
import natgrad.seismic.Domain;

/**
 * A column of a job's model.
 *
 * @param place its index on each axis but depth
 */
record Well(Job job, int[] place) {
    /** The column this share of the way across the sources, along each axis. */
    static Well among(Job job, double share) {
        List<Axis> axes = job.domain().axes();
        List<double[]> sources = job.survey().allSources().positions();
        return new Well(
                job,
                IntStream.range(0, axes.size() - 1)
                        .map(axis -> {
                            var span = sources.stream()
                                    .mapToDouble(position -> position[axis])
                                    .summaryStatistics();
                            return (int) Math.round(
                                    axes.get(axis).index(span.getMin() + share * (span.getMax() - span.getMin())));
                        })
                        .toArray());
    }

    Well atX(int index) {
        int[] moved = place.clone();
        moved[0] = index;
        return new Well(job, moved);
    }

    /** The index of its first node in a model. */
    int top() {
        int node = 0;
        for (int axis = 0; axis < place.length; axis++) {
            node = (node + place[axis]) * job.domain().axes().get(axis + 1).size();
        }
        return node;
    }

    double[] position() {
        return Domain.top(job.domain().axes(), top() / job.domain().depth().size());
    }

    /** One of its nodes, as an index on each axis. */
    int[] node(int depth) {
        return IntStream.concat(Arrays.stream(place), IntStream.of(depth)).toArray();
    }

    /** How many nodes lie above the first that may change. */
    int fixedNodes() {
        return (int) IntStream.range(top(), top() + job.domain().depth().size())
                .takeWhile(job.bounds()::isFixed)
                .count();
    }
}
