package natgrad.seismic;

/** Each shot's traces, one after another. Several threads may ask at once, and none changes what it is given. */
public interface Gathers {
    float[] gather(int shot);
}
