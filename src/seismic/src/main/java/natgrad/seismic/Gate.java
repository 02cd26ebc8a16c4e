package natgrad.seismic;

/**
 * How much one trace counts in a misfit. It has its whole weight between two times, and fades to nothing over the
 * taper outside them.
 */
public record Gate(double weight, double from, double to, double taper) {
    public static final Gate OPEN = new Gate(1, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0);

    public double at(double time) {
        double outside = Math.max(from - time, time - to);
        if (outside <= 0) {
            return weight;
        }
        return outside >= taper ? 0 : weight * Math.pow(Math.cos(Math.PI / 2 * outside / taper), 2);
    }
}
