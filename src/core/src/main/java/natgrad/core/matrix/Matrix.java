package natgrad.core.matrix;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasColMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import natgrad.core.InputException;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;

/** A dense matrix of up to 2²⁸ entries (2 GiB), stored column by column. */
public final class Matrix implements LinearOperator {
    private static final long MOST_ENTRIES = 1 << 28;

    private final int rows;
    private final int columns;
    final double[] entries;

    /** Gives the entry in a row and a column. */
    public interface Entry {
        double at(int row, int column);
    }

    /** A matrix of zeros. */
    public Matrix(int rows, int columns) {
        requireRoom(rows, columns);
        this.rows = rows;
        this.columns = columns;
        this.entries = new double[rows * columns];
    }

    public static void requireRoom(int rows, int columns) {
        if ((long) rows * columns > MOST_ENTRIES) {
            throw new InputException(
                    "A dense %d × %d matrix exceeds the limit of %d entries. Use CG or LSQR, which need no matrix.",
                    rows, columns, MOST_ENTRIES);
        }
    }

    public static Matrix of(int rows, int columns, Entry entry) {
        return ofColumns(rows, columns, j -> Vectors.of(rows, i -> entry.at(i, j)));
    }

    public static Matrix ofColumns(int rows, int columns, IntFunction<double[]> column) {
        Matrix matrix = new Matrix(rows, columns);
        for (int j = 0; j < columns; j++) {
            matrix.put(0, j, Vectors.requireSize(column.apply(j), rows));
        }
        return matrix;
    }

    /** The entries of an operator, from one product for each row or for each column, whichever are fewer. */
    public static Matrix of(LinearOperator operator) {
        if (operator instanceof Matrix matrix) {
            return matrix;
        }
        if (operator.rows() < operator.columns()) {
            return of(operator.transpose()).transpose();
        }
        int columns = operator.columns();
        return ofColumns(operator.rows(), columns, j -> operator.apply(Vectors.of(columns, i -> i == j ? 1 : 0)));
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public int columns() {
        return columns;
    }

    public double get(int row, int column) {
        return entries[Objects.checkIndex(column, columns) * rows + Objects.checkIndex(row, rows)];
    }

    public double[] column(int column) {
        return Arrays.copyOfRange(entries, column * rows, (column + 1) * rows);
    }

    /** Overwrites part of a column, from a row downwards. */
    public void put(int row, int column, double[] values) {
        Objects.checkFromIndexSize(row, values.length, rows);
        System.arraycopy(values, 0, entries, column * rows + row, values.length);
    }

    Matrix copy() {
        Matrix copy = new Matrix(rows, columns);
        System.arraycopy(entries, 0, copy.entries, 0, entries.length);
        return copy;
    }

    @Override
    public Matrix transpose() {
        return of(columns, rows, (i, j) -> entries[i * rows + j]);
    }

    public Matrix product(Matrix right) {
        if (columns != right.rows) {
            throw new InputException("Cannot multiply %d columns by %d rows.", columns, right.rows);
        }
        Matrix product = new Matrix(rows, right.columns);
        cblas_dgemm(
                CblasColMajor,
                CblasNoTrans,
                CblasNoTrans,
                rows,
                right.columns,
                columns,
                1,
                entries,
                rows,
                right.entries,
                columns,
                0,
                product.entries,
                rows);
        return product;
    }

    /** The product of an operator with this matrix. The operator is applied from several threads at once. */
    public Matrix mappedBy(LinearOperator left) {
        Matrix product = new Matrix(left.rows(), columns);
        IntStream.range(0, columns).parallel().forEach(j -> product.put(0, j, left.apply(column(j))));
        return product;
    }

    // Products with one vector stay in Java: handing the matrix to BLAS would copy it, which takes longer.

    @Override
    public double[] apply(double[] x) {
        Vectors.requireSize(x, columns);
        double[] result = new double[rows];
        for (int j = 0; j < columns; j++) {
            double factor = x[j];
            for (int i = 0, start = j * rows; i < rows; i++) {
                result[i] += factor * entries[start + i];
            }
        }
        return result;
    }

    @Override
    public double[] applyTranspose(double[] y) {
        Vectors.requireSize(y, rows);
        return Vectors.of(columns, j -> {
            double sum = 0;
            for (int i = 0, start = j * rows; i < rows; i++) {
                sum += entries[start + i] * y[i];
            }
            return sum;
        });
    }
}
