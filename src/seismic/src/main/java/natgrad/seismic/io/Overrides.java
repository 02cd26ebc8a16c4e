package natgrad.seismic.io;

import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import natgrad.core.InputException;
import org.jspecify.annotations.Nullable;

/**
 * What the user knows better than a trace file's headers. Null means that the file is believed.
 *
 * @param interval the sample interval in seconds
 * @param places where header fields lie, if not where the standard puts them
 */
public record Overrides(
        @Nullable SampleFormat format,
        @Nullable ByteOrder order,
        @Nullable Integer samples,
        @Nullable Double interval,
        @Nullable LengthUnit units,
        Map<HeaderField, HeaderField.Place> places) {
    public static final Overrides NONE = new Overrides(null, null, null, null, null, Map.of());

    public Overrides {
        if (samples != null && samples < 1) {
            throw new InputException("A trace needs at least one sample, not %d.", samples);
        }
        if (interval != null && !(interval > 0 && Double.isFinite(interval))) {
            throw new InputException("The sample interval must be a positive number of seconds, not %s.", interval);
        }
        places = Map.copyOf(places);
    }

    /** Takes {@code ibm}, {@code ieee} or another of {@link SampleFormat}. */
    public Overrides withFormat(String name) {
        SampleFormat chosen = name.equalsIgnoreCase("ieee")
                ? SampleFormat.FLOAT32
                : Choices.named("sample format", name, SampleFormat.values());
        return new Overrides(chosen, order, samples, interval, units, places);
    }

    /** Takes {@code big} or {@code little}. */
    public Overrides withByteOrder(String name) {
        enum End {
            BIG,
            LITTLE
        }
        boolean big = Choices.named("byte order", name, End.values()) == End.BIG;
        return new Overrides(
                format, big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN, samples, interval, units, places);
    }

    public Overrides withSamples(int count) {
        return new Overrides(format, order, count, interval, units, places);
    }

    public Overrides withInterval(double seconds) {
        return new Overrides(format, order, samples, seconds, units, places);
    }

    /** Takes {@code metres} or {@code feet}. */
    public Overrides withUnits(String name) {
        String spelt = Map.of("m", "metres", "meters", "metres", "ft", "feet").getOrDefault(name, name);
        return new Overrides(
                format, order, samples, interval, Choices.named("unit", spelt, LengthUnit.values()), places);
    }

    /** Moves a field to a first byte such as {@code 181}, or with a width as {@code 181:2}; {@code 0} ignores the field. */
    public Overrides withHeader(String name, String place) {
        HeaderField field = HeaderField.named(name);
        Matcher parts = Pattern.compile("(\\d{1,4})(?::(\\d))?").matcher(place);
        if (!parts.matches()) {
            throw new InputException(
                    "Give the place of %s as a byte number such as 181, or with a width as 181:2, not '%s'.",
                    field.key(), Printable.of(place));
        }
        int width = parts.group(2) == null ? field.standardPlace().width() : Integer.parseInt(parts.group(2));
        var moved = new HashMap<>(places);
        moved.put(field, new HeaderField.Place(Integer.parseInt(parts.group(1)), width));
        return new Overrides(format, order, samples, interval, units, moved);
    }

    /** The byte orders that are still possible. */
    List<ByteOrder> orders() {
        return order == null ? List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN) : List.of(order);
    }
}
