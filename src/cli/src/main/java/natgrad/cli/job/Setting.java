package natgrad.cli.job;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import natgrad.core.InputException;
import natgrad.seismic.io.Choices;
import natgrad.seismic.io.Printable;
import org.tomlj.TomlArray;

/**
 * One key's value, and where it was given.
 *
 * @param folder what a path in it is relative to
 */
record Setting(String key, Object value, String place, Path folder) {
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d+(?:\\.\\d+)?) *(?:([kmgt])(i)?b?)?");

    InputException fault(String problem) {
        return new InputException("%s: %s: %s", place, key, problem);
    }

    /** Gives this setting's place to any refusal. */
    <T> T blame(Supplier<T> action) {
        try {
            return action.get();
        } catch (InputException e) {
            throw fault(String.valueOf(e.getMessage()));
        }
    }

    private InputException expected(String what) {
        String given = value instanceof String ? "\"" + value + "\"" : shown();
        return fault("expected " + what + ", not " + Printable.abridged(given, 80) + ".");
    }

    double number() {
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return number.doubleValue();
        }
        throw expected("a number");
    }

    double positive() {
        if (number() <= 0) {
            throw expected("a number above zero");
        }
        return number();
    }

    /** Gigabytes, or text such as "800 MB" or "1.5GiB". */
    long bytes() {
        if (!(value instanceof String text)) {
            return (long) Math.ceil(1e9 * positive());
        }
        Matcher size = SIZE.matcher(text.strip());
        if (!size.matches() || Double.parseDouble(size.group(1)) == 0) {
            throw expected("gigabytes, or a size such as \"800 MB\" or \"1.5 GiB\"");
        }
        int power = size.group(2) == null ? 3 : 1 + "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT));
        return (long)
                Math.ceil(Double.parseDouble(size.group(1)) * Math.pow(size.group(3) == null ? 1000 : 1024, power));
    }

    double notNegative() {
        if (number() < 0) {
            throw expected("zero or more");
        }
        return number();
    }

    /** The value as a job file would give it, but for quotes. */
    String shown() {
        return value instanceof TomlArray
                ? items().stream().map(Setting::shown).collect(Collectors.joining(", ", "[", "]"))
                : value.toString();
    }

    long whole() {
        if (value instanceof Number number && number() == Math.rint(number())) {
            return number.longValue();
        }
        throw expected("a whole number");
    }

    int count(int most) {
        if (whole() < 1 || whole() > most) {
            throw expected(String.format(Locale.ROOT, "a whole number from 1 to %,d", most));
        }
        return (int) whole();
    }

    boolean flag() {
        if (value instanceof Boolean flag) {
            return flag;
        }
        throw expected("true or false");
    }

    String text() {
        if (value instanceof String text) {
            return text;
        }
        throw expected("text in quotes");
    }

    boolean is(String word) {
        return value instanceof String text && text.equalsIgnoreCase(word);
    }

    <T> T choice(Map<String, T> choices) {
        T chosen = choices.get(text().toLowerCase(Locale.ROOT));
        if (chosen == null) {
            throw expected("one of " + String.join(", ", new TreeSet<>(choices.keySet())));
        }
        return chosen;
    }

    <E extends Enum<E>> E choice(E[] choices) {
        return choice(Arrays.stream(choices).collect(Collectors.toMap(Choices::spelling, choice -> choice)));
    }

    Path path() {
        try {
            return folder.resolve(text());
        } catch (InvalidPathException e) {
            throw expected("a file's path");
        }
    }

    /** The items of a list. A single value is a list of one. */
    List<Setting> items() {
        return value instanceof TomlArray array
                ? array.toList().stream()
                        .map(item -> new Setting(key, item, place, folder))
                        .toList()
                : List.of(this);
    }

    List<Setting> items(int count) {
        if (items().size() != count) {
            throw expected("a list of " + count + " values");
        }
        return items();
    }

    double[] numbers() {
        return items().stream().mapToDouble(Setting::number).toArray();
    }
}
