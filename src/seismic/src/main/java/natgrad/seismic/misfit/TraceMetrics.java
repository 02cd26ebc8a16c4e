package natgrad.seismic.misfit;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import natgrad.core.InputException;
import natgrad.core.metric.FisherRao;
import natgrad.core.metric.HomogeneousSobolev;
import natgrad.core.metric.Metric;
import natgrad.core.metric.Shifted;
import natgrad.core.metric.Sobolev;
import natgrad.core.metric.Wasserstein;
import natgrad.seismic.Wavelet;

/** The metrics on traces that have names. Each measures time in the wavelet's own unit, 1 / (2π · peak frequency). */
public final class TraceMetrics {
    private static final Pattern SOBOLEV = Pattern.compile("h(dot)?(-?\\d(\\.\\d+)?)");

    private TraceMetrics() {}

    /** Takes {@code l2}, {@code fisher-rao}, {@code w2}, or {@code h} or {@code hdot} with an order, as in {@code h-1}. */
    public static Metric named(String name, Wavelet wavelet) {
        double length = 1 / (2 * Math.PI * Math.max(wavelet.peakFrequency(), wavelet.highestFrequency() / 10));
        String spelling = name.toLowerCase(Locale.ROOT);
        Matcher sobolev = SOBOLEV.matcher(spelling);
        if (sobolev.matches()) {
            double order = Double.parseDouble(sobolev.group(2));
            return sobolev.group(1) == null ? new Sobolev(order, length) : new HomogeneousSobolev(order, length);
        }
        return switch (spelling) {
            case "l2" -> Metric.L2;
            case "fisher-rao" -> new Shifted(new FisherRao());
            case "w2" -> new Shifted(new Wasserstein());
            default ->
                throw new InputException(
                        "There is no metric '%s'. Choose l2, fisher-rao, w2, or a Sobolev order such as h1, h-0.5 or hdot1.",
                        name);
        };
    }
}
