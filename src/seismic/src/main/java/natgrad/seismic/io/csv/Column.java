package natgrad.seismic.io.csv;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column that a table may have.
 *
 * @param names what its heading may call it, the usual name first
 * @param units what each unit that may follow the name is worth in SI; if empty, any unit is taken as it is
 * @param unstated the unit of a column whose heading gives none
 */
record Column(List<String> names, Map<String, Double> units, boolean required, double unstated) {
    private static final Pattern HEADING =
            Pattern.compile("[#\\s\\h]*(\\p{L}+)(?:[\\s\\h_]*[(\\[/]|[\\s\\h_]+|$)\\s*([^)\\]]*)[)\\]]?[\\s\\h]*");

    Column(List<String> names, Map<String, Double> units, boolean required) {
        this(names, units, required, 1);
    }

    String name() {
        return names.getFirst();
    }

    /** The unit in a heading such as {@code X (km)} or {@code x_km}, empty if it gives none, if it names this column. */
    Optional<String> unitIn(String heading) {
        Matcher parts = HEADING.matcher(heading.toLowerCase(Locale.ROOT));
        // A heading holds no delimiter: this one is a whole line, split at the wrong one.
        boolean named = heading.length() < 80
                && parts.matches()
                && names.contains(parts.group(1))
                && !parts.group(2).matches("(?s).*[,;\\t].*");
        return named ? Optional.of(parts.group(2).strip()) : Optional.empty();
    }

    OptionalDouble scale(String unit) {
        Double scale = unit.isEmpty() || units.isEmpty() ? Double.valueOf(unstated) : units.get(unit);
        return scale == null ? OptionalDouble.empty() : OptionalDouble.of(scale);
    }
}
