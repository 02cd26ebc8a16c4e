import natgrad.seismic.io.Depths;
import natgrad.seismic.io.Shots;
import natgrad.seismic.io.TraceFile;

/** Natgrad's side of segy_read.py: one cold pass over a file. Prints the seconds and a check value. */
void main(String[] arguments) {
    long start = System.nanoTime();
    double check = 0;
    try (TraceFile file = TraceFile.open(Path.of(arguments[1]))) {
        int samples = file.samples();
        switch (arguments[0]) {
            case "stream" -> {
                int block = 100;
                float[] values = new float[block * samples];
                for (int first = 0; first < file.traces(); first += block) {
                    file.read(first, block, values, 0);
                    for (int trace = 0; trace < block; trace++) {
                        check += values[(trace + 1) * samples - 1];
                    }
                }
            }
            case "whole" -> {
                float[] values = file.read(0, file.traces());
                for (int trace = 0; trace < file.traces(); trace++) {
                    check += values[(trace + 1) * samples - 1];
                }
            }
            default -> check = Shots.scan(file, Depths.STANDARD).size();
        }
    }
    IO.println((System.nanoTime() - start) / 1e9 + " " + check);
}
