package natgrad.seismic.invert;

final class Tune {
    private Tune() {}

    static double get(String name, double otherwise) {
        return Double.parseDouble(System.getProperty(name, "" + otherwise));
    }
}
