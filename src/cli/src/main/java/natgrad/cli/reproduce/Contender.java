package natgrad.cli.reproduce;

import java.util.Locale;
import java.util.Optional;
import natgrad.core.metric.FisherRao;
import natgrad.core.metric.Metric;
import natgrad.core.metric.Sobolev;
import natgrad.core.metric.Wasserstein;
import org.jspecify.annotations.Nullable;

/** The paper's six methods. */
enum Contender {
    GD("Gradient descent", null),
    L2("L²", Metric.L2),
    H1("H¹", new Sobolev(1)),
    H_MINUS_1("H⁻¹", new Sobolev(-1)),
    FISHER_RAO("Fisher–Rao", new FisherRao()),
    W2("W₂", new Wasserstein());

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // Metrics hold no state.
    private final @Nullable Metric metric;

    Contender(String title, @Nullable Metric metric) {
        this.title = title;
        this.metric = metric;
    }

    String title() {
        return title;
    }

    /** Its name in files and job keys. */
    String key() {
        return name().toLowerCase(Locale.ROOT).replace("_minus", "").replace('_', '-');
    }

    /** Gradient descent has none. */
    Optional<Metric> metric() {
        return Optional.ofNullable(metric);
    }
}
