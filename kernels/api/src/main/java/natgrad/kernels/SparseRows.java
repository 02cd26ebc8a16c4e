package natgrad.kernels;

/** A sparse matrix. Row i holds the entries from {@code start[i]} up to {@code start[i + 1]}. */
public record SparseRows(int columns, int[] start, int[] index, float[] value) {
    public int rows() {
        return start.length - 1;
    }

    public int entries() {
        return start[rows()];
    }

    public SparseRows transpose() {
        int[] transposedStart = new int[columns + 1];
        for (int entry = 0; entry < entries(); entry++) {
            transposedStart[index[entry] + 1]++;
        }
        for (int column = 0; column < columns; column++) {
            transposedStart[column + 1] += transposedStart[column];
        }
        int[] next = transposedStart.clone();
        SparseRows result = new SparseRows(rows(), transposedStart, new int[entries()], new float[entries()]);
        for (int row = 0; row < rows(); row++) {
            for (int entry = start[row]; entry < start[row + 1]; entry++) {
                int at = next[index[entry]]++;
                result.index[at] = row;
                result.value[at] = value[entry];
            }
        }
        return result;
    }
}
