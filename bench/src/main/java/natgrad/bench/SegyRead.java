package natgrad.bench;

import java.nio.file.Path;
import natgrad.seismic.io.Depths;
import natgrad.seismic.io.Shots;
import natgrad.seismic.io.TraceFile;

/** Natgrad's side of segy_read.py. Takes a task, a file and a count, and prints each pass's seconds and check value. */
public final class SegyRead {
    private SegyRead() {}

    public static void main(String[] arguments) {
        for (int pass = 0; pass < Integer.parseInt(arguments[2]); pass++) {
            long start = System.nanoTime();
            double check;
            try (TraceFile file = TraceFile.open(Path.of(arguments[1]))) {
                check = switch (arguments[0]) {
                    case "stream" -> readInBlocks(file, 100);
                    case "single" -> readInBlocks(file, 1);
                    case "whole" -> readInBlocks(file, file.traces());
                    default -> Shots.scan(file, Depths.STANDARD).size();
                };
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            IO.println(seconds + " " + check);
            System.gc();
        }
    }

    /** Returns the sum of every trace's last sample. */
    private static double readInBlocks(TraceFile file, int block) {
        float[] values = new float[block * file.samples()];
        double sum = 0;
        for (int first = 0; first < file.traces(); first += block) {
            file.read(first, block, values, 0);
            for (int trace = 1; trace <= block; trace++) {
                sum += values[trace * file.samples() - 1];
            }
        }
        return sum;
    }
}
