package natgrad.seismic.io;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import natgrad.core.InputException;

/** Settings that users pick by name. */
public final class Choices {
    private Choices() {}

    public static <E extends Enum<E>> E named(String setting, String name, E[] choices) {
        return Arrays.stream(choices)
                .filter(choice -> spelling(choice).equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "There is no %s '%s'. Choose from %s.",
                        setting,
                        Printable.of(name),
                        Arrays.stream(choices).map(Choices::spelling).collect(Collectors.joining(", "))));
    }

    public static String spelling(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
