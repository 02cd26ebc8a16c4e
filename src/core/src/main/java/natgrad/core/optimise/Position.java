package natgrad.core.optimise;

/** What the outer loop itself must know to go on from an iteration. */
final class Position implements Resumable {
    int iteration;
    int redraws;
    double firstNorm;
    double[] point;
    double[] estimate;

    Position(double[] start) {
        this.point = start;
        this.estimate = start;
    }

    void moveTo(int reached, StepRule.Step step, int drawn) {
        iteration = reached;
        redraws = drawn;
        point = step.next().parameters();
        estimate = step.estimate();
    }

    @Override
    public void exchange(StateSerialiser state) {
        iteration = state.keep(iteration);
        redraws = state.keep(redraws);
        firstNorm = state.keep(firstNorm);
        point = state.keep(point);
        estimate = state.keep(estimate);
    }
}
