package natgrad.seismic.io;

/** The units in which files give lengths. */
public enum LengthUnit {
    METRES(1),
    FEET(0.3048);

    private final double metres;

    LengthUnit(double metres) {
        this.metres = metres;
    }

    public double metres() {
        return metres;
    }
}
