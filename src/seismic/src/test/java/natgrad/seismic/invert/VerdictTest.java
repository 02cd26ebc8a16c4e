package natgrad.seismic.invert;

import static org.assertj.core.api.Assertions.assertThat;

import natgrad.seismic.calibrate.Fit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
    @ParameterizedTest
    @CsvSource({
        "0.1, 0.02, 0.02, 0.02, 0, PREDICTS_WELL",
        "0.6, 0.6, 0.1, 0.1, 0, PREDICTS_WELL",
        "0.9, 0.4, 0.4, 0.2, 0, UNFINISHED",
        "0.9, 0.88, 0.88, 0.2, 0.25, CYCLE_SKIPPED",
        "1.3, 1.3, 1.3, 1.3, 0.7, CYCLE_SKIPPED",
        "0.9, 0.85, 0.85, 0.3, 0.1, WRONG_PHYSICS",
        "1, 1, 0.1, 0.1, 0, NOISE"
    })
    void namesTheLikelyCause(
            double earlier, double misfit, double unexplained, double near, double skipped, Verdict.Finding finding) {
        Verdict verdict = Verdict.of(earlier, new Fit.Prediction(misfit, unexplained, near, skipped), true, false);
        assertThat(verdict.finding()).isEqualTo(finding);
        assertThat(verdict.judgement().startsWith("Do not trust")).isEqualTo(!verdict.isTrusted());
    }
}
