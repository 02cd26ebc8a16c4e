package natgrad.seismic.io;

import java.util.regex.Pattern;

/** Keeps text from users' files from steering a terminal. */
public final class Printable {
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private Printable() {}

    /** The text on one line, with a space for each control character. */
    public static String of(Object text) {
        return CONTROLS.matcher(text.toString()).replaceAll(" ");
    }

    /** The same, cut to so many characters. */
    public static String abridged(String text, int length) {
        return of(text.length() <= length ? text : text.substring(0, length) + "...");
    }
}
