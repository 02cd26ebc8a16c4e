package natgrad.seismic.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class LaunchTest {
    @Test
    void aCommandTypedIntoSlurmsShellIsAloneButRanksStartedFromItAreNot() {
        Map<String, String> shell = Map.of("SLURM_STEP_NUM_TASKS", "8", "SLURM_PTY_PORT", "40000", "PMIX_RANK", "0");
        assertThat(Launch.in(shell, true)).isEmpty();
        assertThat(Launch.in(shell, false)).map(Launch::size).contains("8");
    }

    @Test
    void aLauncherMayGiveOnlyTheRank() {
        assertThat(Launch.in(Map.of("PMIX_RANK", "0"), false).orElseThrow().matches(Ranks.ALONE))
                .isTrue();
        assertThat(Launch.in(Map.of("PMIX_RANK", "3"), false).orElseThrow().matches(Ranks.ALONE))
                .isFalse();
    }

    @Test
    void oneProcessAndTheSettingOffNeedNoMpi() {
        assertThat(Launch.in(Map.of("PMI_SIZE", "1"), false)).isEmpty();
        assertThat(Launch.in(Map.of("PMI_SIZE", "4", "NATGRAD_MPI", "off"), false))
                .isEmpty();
    }
}
