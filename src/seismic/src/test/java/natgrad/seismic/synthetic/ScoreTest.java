package natgrad.seismic.synthetic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Domain;
import org.junit.jupiter.api.Test;

class ScoreTest {
    @Test
    void agreesWithScikitImageOverTheFreeNodes() {
        Domain domain = new Domain(new Axis(23, 1), new Axis(19, 1));
        double[] truth = Vectors.of(domain.nodes(), i -> 2000 + 500 * Math.sin(0.37 * i) + 3 * i);
        double[] model = Vectors.of(domain.nodes(), i -> 2100 + 400 * Math.sin(0.37 * i + 0.5) + 2 * i);
        Score score = Score.of(domain, model, truth, node -> domain.depthOf(node) < 3);
        assertThat(score.ssim()).isCloseTo(0.8560802439232542, within(1e-10));
        assertThat(score.modelError()).isCloseTo(0.09015615939674752, within(1e-10));
    }

    @Test
    void agreesWithScikitImageInThreeDimensions() {
        Domain domain = new Domain(new Axis(11, 1), new Axis(9, 1), new Axis(14, 1));
        double[] truth = Vectors.of(domain.nodes(), i -> 2000 + 500 * Math.sin(0.37 * i) + 3 * i);
        double[] model = Vectors.of(domain.nodes(), i -> 2100 + 400 * Math.sin(0.37 * i + 0.5) + 2 * i);
        Score score = Score.of(domain, model, truth, node -> domain.depthOf(node) < 3);
        assertThat(score.ssim()).isCloseTo(0.900678847000148, within(1e-10));
        assertThat(score.modelError()).isCloseTo(0.17278374378564665, within(1e-10));
    }
}
