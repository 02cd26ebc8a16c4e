package natgrad.seismic.io;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** What a receiver's trace records, by SEG-Y's trace identification code. */
public enum Component {
    /** Plain seismic data, which is taken for pressure. */
    UNSTATED(1),
    PRESSURE(11),
    VERTICAL(12),
    CROSSLINE(13),
    INLINE(14),
    ROTATED_VERTICAL(15),
    TRANSVERSE(16),
    RADIAL(17);

    private static final Map<Integer, Component> BY_CODE =
            Arrays.stream(values()).collect(Collectors.toMap(component -> component.code, component -> component));

    final int code;

    Component(int code) {
        this.code = code;
    }

    static Component of(int code) {
        return BY_CODE.getOrDefault(code, UNSTATED);
    }

    /** Whether an acoustic job can fit it. The others are a geophone's. */
    public boolean isPressure() {
        return this == UNSTATED || this == PRESSURE;
    }

    /** Such as "pressure: 120 traces, used; vertical: 120 traces, not used". */
    public static String describe(Map<Component, Integer> counts) {
        return counts.entrySet().stream()
                .map(count -> String.format(
                        Locale.ROOT,
                        "%s: %,d traces, %s",
                        Choices.spelling(count.getKey()),
                        count.getValue(),
                        count.getKey() == UNSTATED
                                ? "used as pressure"
                                : count.getKey().isPressure() ? "used" : "not used"))
                .collect(Collectors.joining("; "));
    }
}
