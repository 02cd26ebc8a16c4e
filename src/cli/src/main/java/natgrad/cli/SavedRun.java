package natgrad.cli;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import natgrad.cli.report.Run;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.seismic.invert.InversionState;
import natgrad.seismic.io.AtomicFile;
import natgrad.seismic.synthetic.Score;

/**
 * An unfinished inversion, as its file holds it.
 *
 * @param origin what must be the same for the run to go on
 * @param state the inversion's own
 */
record SavedRun(Map<String, String> origin, List<Run.Row> history, List<double[]> state) {
    static final String NAME = "state.bin";

    private static final String SIGNATURE = "natgrad state";

    /** Raised whenever the file, or what any part of a run keeps in it, changes. Released formats must still be read. */
    private static final int FORMAT_VERSION = 2;

    /** The values written or read at a time. */
    private static final int BLOCK = 1 << 15;

    void write(Path file) {
        AtomicFile.write(file, raw -> {
            var checked = new CheckedOutputStream(raw, new CRC32());
            var out = new DataOutputStream(new BufferedOutputStream(checked));
            out.writeUTF(SIGNATURE);
            out.writeInt(FORMAT_VERSION);
            out.writeInt(origin.size());
            for (var entry : origin.entrySet()) {
                out.writeUTF(entry.getKey());
                byte[] value = entry.getValue().getBytes(StandardCharsets.UTF_8);
                out.writeInt(value.length);
                out.write(value);
            }
            write(out, history.stream().map(SavedRun::cells).toList());
            write(out, state);
            out.flush();
            out.writeLong(checked.getChecksum().getValue());
            out.flush();
        });
    }

    private static void write(DataOutputStream out, List<double[]> vectors) throws IOException {
        out.writeInt(vectors.size());
        for (double[] vector : vectors) {
            out.writeInt(vector.length);
            for (int at = 0; at < vector.length; at += BLOCK) {
                int count = Math.min(BLOCK, vector.length - at);
                byte[] bytes = new byte[Double.BYTES * count];
                ByteBuffer.wrap(bytes).asDoubleBuffer().put(vector, at, count);
                out.write(bytes);
            }
        }
    }

    static SavedRun read(Path file) {
        try {
            requireIntact(file);
            try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
                int version = in.readUTF().equals(SIGNATURE) ? in.readInt() : 0;
                if (version < 1 || version > FORMAT_VERSION) {
                    throw new InputException(
                            "%s is not a saved run that this version knows. Resume with a later one, or start again with --force.",
                            file);
                }
                Map<String, String> origin = new LinkedHashMap<>();
                for (int left = in.readInt(); left > 0; left--) {
                    origin.put(in.readUTF(), new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8));
                }
                List<Run.Row> history = read(in).stream().map(SavedRun::row).toList();
                List<double[]> state = read(in);
                return new SavedRun(
                        origin,
                        history,
                        version == 1
                                ? InversionState.fromFirstFormat(
                                        state, history.getLast().solves())
                                : state);
            }
        } catch (IOException e) {
            throw new InputException("Cannot read %s: %s", file, e);
        }
    }

    /** The checksum comes first, so that no damaged length is ever believed. */
    private static void requireIntact(Path file) throws IOException {
        long length = Files.size(file) - Long.BYTES;
        CRC32 checksum = new CRC32();
        try (var in = new DataInputStream(Files.newInputStream(file))) {
            for (long left = length; left > 0; left -= 1 << 20) {
                checksum.update(in.readNBytes((int) Math.min(left, 1 << 20)));
            }
            if (length <= 0 || in.readLong() != checksum.getValue()) {
                throw new InputException("%s is damaged. Start again with --force.", file);
            }
        }
    }

    private static List<double[]> read(DataInputStream in) throws IOException {
        List<double[]> vectors = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            double[] vector = new double[in.readInt()];
            for (int at = 0; at < vector.length; at += BLOCK) {
                int count = Math.min(BLOCK, vector.length - at);
                ByteBuffer.wrap(in.readNBytes(Double.BYTES * count))
                        .asDoubleBuffer()
                        .get(vector, at, count);
            }
            vectors.add(vector);
        }
        return vectors;
    }

    private static double[] cells(Run.Row row) {
        double[] cells = {row.iteration(), row.band(), row.solves(), row.seconds(), row.misfit()};
        Score score = row.score();
        return score == null ? cells : Vectors.concatenate(cells, new double[] {score.modelError(), score.ssim()});
    }

    private static Run.Row row(double[] cells) {
        return new Run.Row(
                (int) cells[0],
                cells[1],
                cells[2],
                cells[3],
                cells[4],
                cells.length > 5 ? new Score(cells[5], cells[6]) : null);
    }
}
