package natgrad.seismic.wave;

import natgrad.core.problem.Problem;
import natgrad.seismic.Survey;

/**
 * What a solver will be asked for, which decides its memory.
 *
 * @param shots the most shots in one evaluation
 */
public record Workload(Problem.Need need, int shots) {
    public static Workload of(Problem.Need need, Survey survey) {
        return new Workload(need, survey.shots().size());
    }

    boolean isStoring() {
        return need != Problem.Need.LOSS;
    }
}
