package natgrad.seismic.io.csv;

import java.util.regex.Pattern;

/** The two ways to write 1234.5: with a decimal point or a decimal comma, and the other mark between thousands. */
enum Notation {
    POINT('.', ','),
    COMMA(',', '.');

    private static final Pattern SPACED_THOUSANDS = Pattern.compile("(?<=\\d)[\\h'’](?=\\d{3}(?!\\d))");
    private static final int MAX_LENGTH = 100;

    private final char decimal;
    private final char thousands;
    private final Pattern number;

    Notation(char decimal, char thousands) {
        this.decimal = decimal;
        this.thousands = thousands;
        number = Pattern.compile("[+-]?(?=[" + decimal + "]?\\d)(\\d*|[1-9]\\d{0,2}([" + thousands + "]\\d{3})+)(["
                + decimal + "]\\d*)?([eE][+-]?\\d+)?");
    }

    /** The cell's value, or NaN if it is not a finite number in this notation. */
    double parse(String cell) {
        String text = SPACED_THOUSANDS.matcher(cell).replaceAll("").replace('−', '-');
        if (text.length() > MAX_LENGTH || !number.matcher(text).matches()) {
            return Double.NaN;
        }
        double value =
                Double.parseDouble(text.replace(String.valueOf(thousands), "").replace(decimal, '.'));
        return Double.isFinite(value) ? value : Double.NaN;
    }

    static boolean isNumber(String cell) {
        return !Double.isNaN(POINT.parse(cell)) || !Double.isNaN(COMMA.parse(cell));
    }
}
