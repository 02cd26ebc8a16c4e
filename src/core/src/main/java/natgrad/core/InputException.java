package natgrad.core;

import java.util.Locale;

/** Something the caller supplied cannot be used. The message names the cause and what to do about it. */
public final class InputException extends IllegalArgumentException {
    /** Formats the message as {@link String#format} does, with decimal points in every locale. */
    @SuppressWarnings("AnnotateFormatMethod")
    public InputException(String format, Object... arguments) {
        super(String.format(Locale.ROOT, format, arguments));
    }
}
