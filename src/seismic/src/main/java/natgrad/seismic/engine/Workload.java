package natgrad.seismic.engine;

import natgrad.core.problem.Problem;
import natgrad.seismic.Survey;

/**
 * What a solver will be asked for, which decides its memory.
 *
 * @param shots the most shots in one evaluation
 * @param encoded whether each of them fires sources from all over the survey
 * @param velocity a model like those that will be used, or nothing to plan for waves that fill the grid at once
 * @param reserved the bytes that the caller holds in the heap meanwhile, such as an optimiser's vectors
 */
public record Workload(Problem.Need need, int shots, boolean encoded, double[] velocity, long reserved) {
    public Workload(Problem.Need need, int shots) {
        this(need, shots, false, new double[0], 0);
    }

    public static Workload of(Problem.Need need, Survey survey) {
        return new Workload(need, survey.shots().size());
    }

    public Workload encoded(boolean encoded) {
        return new Workload(need, shots, encoded, velocity, reserved);
    }

    public Workload near(double[] velocity) {
        return new Workload(need, shots, encoded, velocity, reserved);
    }

    public Workload reserving(long bytes) {
        return new Workload(need, shots, encoded, velocity, bytes);
    }

    boolean isStoring() {
        return need != Problem.Need.LOSS;
    }
}
