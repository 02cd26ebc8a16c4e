package natgrad.seismic.io;

import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** NumPy's {@code .npy} files. Any real type, byte order and layout is read; float32 in C order is written. */
public final class Npy {
    private Npy() {}

    public static NdArray read(Path path) {
        try (Reader reader = open(path)) {
            return reader.readAll();
        }
    }

    /** Opens a file that may be larger than memory. */
    public static Reader open(Path path) {
        return InputFile.open(path, file -> new Reader(file, NpyHeader.read(file)));
    }

    public static void write(Path path, NdArray array) {
        try (Writer writer = create(path, array.shape())) {
            writer.append(array.values());
        }
    }

    /** Starts a file that may be larger than memory. */
    public static Writer create(Path path, int... shape) {
        return new Writer(path, shape);
    }

    /** Reads parts of an array, from any number of threads. */
    public static final class Reader implements AutoCloseable {
        private final InputFile file;
        private final NpyHeader header;
        private final int[] shape;
        private @Nullable NdArray reordered;

        Reader(InputFile file, NpyHeader header) {
            this.file = file;
            this.header = header;
            shape = header.shape();
        }

        public int[] shape() {
            return shape.clone();
        }

        public SampleFormat format() {
            return header.format();
        }

        /** A run of the flattened array, in C order. A file in Fortran order is held in memory to give it. */
        public float[] values(long first, long count) {
            Objects.checkFromIndexSize(first, count, NdArray.count(shape));
            return header.fortranOrder()
                    ? Arrays.copyOfRange(reordered().values(), (int) first, (int) (first + count))
                    : stored(first, count);
        }

        /** Passes on all the values in C order, a block at a time. */
        void forEachBlock(Consumer<float[]> consumer) {
            long count = NdArray.count(shape);
            int block = InputFile.BLOCK_BYTES / Float.BYTES;
            for (long first = 0; first < count; first += block) {
                consumer.accept(values(first, Math.min(block, count - first)));
            }
        }

        NdArray readAll() {
            return header.fortranOrder() ? reordered() : new NdArray(shape, stored(0, NdArray.count(shape)));
        }

        private synchronized NdArray reordered() {
            if (reordered == null) {
                int[] reversed = IntStream.range(0, shape.length)
                        .map(axis -> shape[shape.length - 1 - axis])
                        .toArray();
                reordered = new NdArray(reversed, stored(0, NdArray.count(shape))).transposed();
            }
            return reordered;
        }

        private float[] stored(long first, long count) {
            return file.samples(header.dataOffset() + first * format().bytes(), count, format(), header.order());
        }

        @Override
        public void close() {
            file.close();
        }
    }

    /** Takes an array's values in C order. The file appears on closing, and only if all of them came. */
    public static final class Writer implements AutoCloseable {
        private final Path path;
        private final AtomicFile file;
        private long missing;
        private boolean closed;

        private Writer(Path path, int[] shape) {
            this.path = path;
            missing = NdArray.count(shape);
            file = AtomicFile.create(path);
            file.append(NpyHeader.encode(shape));
        }

        public void append(float[] values) {
            if (values.length > missing) {
                throw new IllegalStateException(
                        path + " has room for " + missing + " more values, not " + values.length);
            }
            file.append(values, 0, values.length, ByteOrder.LITTLE_ENDIAN);
            missing -= values.length;
        }

        @Override
        public void close() {
            if (closed) {
                return;
            }
            closed = true;
            try (file) {
                if (missing > 0) {
                    throw new IllegalStateException(path + " was not written: " + missing + " values are missing");
                }
                file.commit();
            }
        }
    }
}
