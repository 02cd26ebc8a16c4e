package natgrad.core;

/** A computation has given NaN or infinity. The message says which, and what may have caused it. */
public final class NotFiniteException extends ArithmeticException {
    private static final long serialVersionUID = 1;

    public NotFiniteException(String message) {
        super(message);
    }
}
