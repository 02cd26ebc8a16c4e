package natgrad.seismic.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;
import natgrad.seismic.Gate;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.engine.Analytic;
import natgrad.seismic.io.csv.PicksCsv;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EditingTest {
    private static final Axis TIME = new Axis(101, 0.01);
    private static final Survey SURVEY = new Survey(
            List.of(new Shot(Spread.point(0, 10), Spread.line(new Axis(20, 100, 100), 10))),
            Wavelet.ricker(5, 0.3),
            TIME);

    /** Amplitudes fall a hundredfold along the spread. */
    private final float[] gather =
            Floats.of(20 * TIME.size(), i -> Math.sin(i) * Math.pow(0.01, Math.floorDiv(i, TIME.size()) / 19.0));

    private Observations edit(Editing editing) {
        return editing.ofRecorded(SURVEY, Traces.of(SURVEY, _ -> gather), Ranks.ALONE);
    }

    private void set(int trace, IntToDoubleFunction sample) {
        System.arraycopy(Floats.of(TIME.size(), sample), 0, gather, trace * TIME.size(), TIME.size());
    }

    @Test
    void findsZeroStuckAndFaintTracesButNotWeakOnes() {
        assertThat(edit(Editing.NONE).survey().shots().getFirst().receivers())
                .isSameAs(SURVEY.shots().getFirst().receivers());
        set(0, _ -> 3.3);
        set(4, i -> 1e-3 * Math.sin(i));
        IntStream.range(10, 16).forEach(trace -> set(trace, _ -> 0));
        Observations edited = edit(Editing.NONE);
        assertThat(edited.dead()).containsExactly(0L, 4L, 10L, 11L, 12L, 13L, 14L, 15L);
        assertThat(edited.survey().shots().getFirst().offset(3)).isEqualTo(600);
        assertThat(edited.gathers().gather(0)[3 * TIME.size()]).isEqualTo(gather[5 * TIME.size()]);
    }

    @Test
    void windowsMutesAndWeightsBecomeGates() {
        float[] weights = Floats.of(20, trace -> trace == 3 ? 0 : trace == 2 ? 1 : 4);
        Mute mute = new Mute(new Mute.Moveout(0.1, 1000), new Mute.Moveout(0.9, Double.POSITIVE_INFINITY), 0.1);
        Shot shot = edit(new Editing(300, 1500, mute, 1, weights, null))
                .survey()
                .shots()
                .getFirst();
        assertThat(IntStream.range(0, shot.receivers().size()).mapToDouble(shot::offset))
                .containsExactly(300.0, 500.0, 600.0, 700.0);
        float[] gated = shot.gated(Floats.of(4 * TIME.size(), _ -> 1), TIME);
        float whole = 300f / 2000 / 4;
        assertThat(new float[] {gated[29], gated[35], gated[40], gated[90], gated[95], gated[100]})
                .containsExactly(new float[] {0, whole / 2, whole, whole, whole / 2, 0}, within(1e-7f));
    }

    @Test
    void picksAreInterpolatedBetweenOffsetsAndShots(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("picks.csv"), "FFID;Offset (km);Time (ms)\n10;0;100\n10;-2;1100\n20;1;300\n");
        Mute.Edge picks = new Mute.Picks(PicksCsv.read(file, 1));
        assertThat(new double[] {picks.at(1, 500), picks.at(10, 9000), picks.at(15, 1000), picks.at(99, 0)})
                .containsExactly(new double[] {0.35, 1.1, 0.45, 0.3}, within(1e-12));
        Files.writeString(file, "offset,time\n100,0.2\n-100,0.3\n");
        assertThatThrownBy(() -> PicksCsv.read(file, 1)).hasMessageContainingAll("line 3", "another time");
    }

    @Test
    void findsMutesByTheirZerosButNotWavesThatBeginByThemselves() {
        IntStream.range(0, 20).forEach(trace -> set(trace, i -> i < 20 ? 0 : ricker(0.01 * (i - 20))));
        assertThat(edit(Editing.NONE).muted()).isZero();
        IntStream.range(0, 20).forEach(trace -> set(trace, i -> i < 20 + trace ? 0 : Math.sin(i)));
        Observations edited = edit(Editing.NONE);
        assertThat(edited.muted()).isEqualTo(20);
        Gate gate = edited.survey().shots().getFirst().gates().get(5);
        assertThat(new double[] {gate.at(0.35), gate.at(0.6)}).containsExactly(0, 1);
    }

    @Test
    void believesAHeadersMuteOnlyIfItWasApplied() {
        float[] applied = Floats.of(100, i -> (i < 30 ? 0.01 : 1) * Math.sin(i + 1));
        assertThat(LostSamples.muted(applied, 30, 5)).isEqualTo(30);
        assertThat(LostSamples.muted(Floats.of(100, i -> Math.sin(i + 1)), 30, 5))
                .isZero();
    }

    @Test
    void usesAClippedTraceOnlyAfterItsLastFlatTop() {
        set(2, i -> Math.clamp(Math.exp(-i / 30.0) * Math.sin(i / 4.0), -0.3, 0.3));
        Observations edited = edit(Editing.NONE);
        assertThat(edited.clipped()).isEqualTo(1);
        Gate gate = edited.survey().shots().getFirst().gates().get(2);
        assertThat(new double[] {gate.at(0.32), gate.at(0.5)}).containsExactly(0, 1);
    }

    @Test
    void refusesToLeaveNothing() {
        assertThatThrownBy(() -> edit(new Editing(3000, 4000, Mute.NONE, 0, new float[0], null)))
                .hasMessageContainingAll("No trace is left", "2,000 m");
        assertThatThrownBy(() -> edit(new Editing(0, 4000, Mute.NONE, 0, new float[3], null)))
                .hasMessageContaining("3 weights for 20 traces");
    }

    private static double ricker(double time) {
        double squared = Math.pow(Math.PI * 10 * (time - 0.15), 2);
        return (1 - 2 * squared) * Math.exp(-squared);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1500, 3000})
    void aPointSourceBecomesTheAnalyticLineSource(double offset) {
        Axis time = new Axis(626, 0.004);
        Shot shot = new Shot(Spread.point(0, 0), Spread.point(offset, 0));
        float[] spherical =
                Floats.of(time.size(), i -> ricker(time.position(i) - offset / 1500) / (4 * Math.PI * offset));
        double[] corrected = Floats.widen(new LineSource(1500, 0.15).apply(shot, spherical, time), 1);
        assertThat(Vectors.relativeError(corrected, new Analytic(1500, 10, 0.15).trace(offset, time)))
                .isLessThan(0.02);
    }

    @Property(tries = 30, seed = "2")
    void aDelayOfAnyFractionMovesATrace(@ForAll @DoubleRange(min = -5, max = 40) double delay) {
        float[] moved = Delay.of(Floats.of(50, i -> ricker(0.008 * i)), delay, 80);
        assertThat(moved).containsExactly(Floats.of(80, i -> ricker(0.008 * (i - delay))), within(1e-3f));
    }
}
