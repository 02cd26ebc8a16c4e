package natgrad.kernels.tornado;

import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;

/**
 * The kernels around a sweep: copies, resets and sums. Sums run in a fixed order, so that they repeat to the bit. Each
 * reads its sizes from an array, so that one compilation serves every grid and survey.
 */
final class ArrayKernels {
    private ArrayKernels() {}

    /** TornadoVM skips a launch that fails and throws nothing, so each one is counted on the device. */
    static void countLaunch(KernelContext context, IntArray control) {
        if (context.globalIdx + context.globalIdy + context.globalIdz == 0) {
            control.set(Control.LAUNCHES, control.get(Control.LAUNCHES) + 1);
        }
    }

    /** An array stays on the device, and may be written, only if a task of the first graph reads and writes it. */
    static void hold(
            KernelContext context,
            IntArray control,
            FloatArray a,
            FloatArray b,
            FloatArray c,
            FloatArray d,
            FloatArray e,
            FloatArray f,
            FloatArray g,
            FloatArray h,
            FloatArray i,
            FloatArray j,
            IntArray k,
            IntArray l,
            IntArray m,
            IntArray n,
            ShortArray o) {
        countLaunch(context, control);
        int one = context.globalIdx + 1;
        a.set(0, a.get(0) * one);
        b.set(0, b.get(0) * one);
        c.set(0, c.get(0) * one);
        d.set(0, d.get(0) * one);
        e.set(0, e.get(0) * one);
        f.set(0, f.get(0) * one);
        g.set(0, g.get(0) * one);
        h.set(0, h.get(0) * one);
        i.set(0, i.get(0) * one);
        j.set(0, j.get(0) * one);
        k.set(0, k.get(0) * one);
        l.set(0, l.get(0) * one);
        m.set(0, m.get(0) * one);
        n.set(0, n.get(0) * one);
        o.set(0, (short) (o.get(0) * one));
    }

    static void copyFloats(KernelContext context, IntArray control, FloatArray from, FloatArray to, IntArray count) {
        countLaunch(context, control);
        if (context.globalIdx < count.get(0)) {
            to.set(context.globalIdx, from.get(context.globalIdx));
        }
    }

    static void weigh(KernelContext context, IntArray control, FloatArray weights, FloatArray values, IntArray count) {
        countLaunch(context, control);
        if (context.globalIdx < count.get(0)) {
            values.set(context.globalIdx, values.get(context.globalIdx) * weights.get(context.globalIdx));
        }
    }

    static void copyInts(KernelContext context, IntArray control, IntArray from, IntArray to, IntArray count) {
        countLaunch(context, control);
        if (context.globalIdx < count.get(0)) {
            to.set(context.globalIdx, from.get(context.globalIdx));
        }
    }

    static void report(KernelContext context, IntArray control, IntArray launches) {
        countLaunch(context, control);
        launches.set(context.globalIdx, control.get(Control.LAUNCHES));
    }

    static void takeOrders(KernelContext context, IntArray control, IntArray orders, IntArray length) {
        countLaunch(context, control);
        if (context.globalIdx < length.get(0) && context.globalIdx != Control.LAUNCHES) {
            control.set(context.globalIdx, orders.get(context.globalIdx));
        }
    }

    static void clear(KernelContext context, IntArray control, FloatArray array, IntArray sizes) {
        countLaunch(context, control);
        int perShot = sizes.get(0);
        if (context.globalIdx < perShot) {
            array.set(context.globalIdz * perShot + context.globalIdx, 0);
        }
    }

    /** Copies one {@link Control#PART} to a bank or from it. In a bank of codes, a float takes two. */
    static void checkpoint(
            KernelContext context,
            IntArray control,
            FloatArray live,
            FloatArray floats,
            ShortArray codes,
            IntArray sizes) {
        countLaunch(context, control);
        int cellsPerFloat = sizes.get(0);
        int part = sizes.get(1);
        int first = control.get(part);
        if (context.globalIdx < control.get(part + 1) - first) {
            int at = first + context.globalIdx;
            int stored = cellsPerFloat * (control.get(part + 2) + context.globalIdx);
            if (control.get(Control.USE) == Control.RESTORE) {
                live.set(
                        at,
                        cellsPerFloat == 1
                                ? floats.get(stored)
                                : Codec16.decode(codes.get(stored), codes.get(stored + 1)));
            } else if (cellsPerFloat == 1) {
                floats.set(stored, live.get(at));
            } else {
                int code = Codec16.encode(live.get(at));
                int remainder = Codec16.remainder(live.get(at), code);
                codes.set(stored, (short) code);
                codes.set(stored + 1, (short) remainder);
            }
        }
    }

    static void sumShots(KernelContext context, IntArray control, FloatArray image, FloatArray total, IntArray sizes) {
        countLaunch(context, control);
        int cells = sizes.get(0);
        int cell = context.globalIdx;
        if (cell < cells) {
            float sum = 0;
            for (int shot = 0; shot < control.get(Control.SHOTS); shot++) {
                sum += image.get(shot * cells + cell);
            }
            total.set(cell, sum);
        }
    }

    static void traceEnergies(
            KernelContext context, IntArray control, FloatArray traces, FloatArray energies, IntArray sizes) {
        countLaunch(context, control);
        int receivers = sizes.get(0);
        int samples = sizes.get(1);
        int trace = context.globalIdz * receivers + context.globalIdx;
        if (context.globalIdx < receivers) {
            float sum = 0;
            for (int i = trace * samples; i < (trace + 1) * samples; i++) {
                sum += traces.get(i) * traces.get(i);
            }
            energies.set(trace, sum);
        }
    }

    /** out[row, item] = Σ matrix[row, k] in[k, item] for each shot, with the arrays' strides given. */
    static void multiply(
            KernelContext context,
            IntArray control,
            IntArray structure,
            FloatArray values,
            FloatArray in,
            FloatArray out,
            IntArray sizes) {
        countLaunch(context, control);
        int items = sizes.get(0);
        int rows = sizes.get(1);
        int structurePerShot = sizes.get(2);
        int valuesPerShot = sizes.get(3);
        int inPerShot = sizes.get(4);
        int inRow = sizes.get(5);
        int inItem = sizes.get(6);
        int outPerShot = sizes.get(7);
        int outRow = sizes.get(8);
        int outItem = sizes.get(9);
        int item = context.globalIdx % items;
        int row = context.globalIdx / items;
        int shot = context.globalIdz;
        if (row < rows) {
            int matrix = shot * structurePerShot;
            int end = structure.get(matrix + row + 1);
            float sum = 0;
            for (int entry = structure.get(matrix + row); entry < end; entry++) {
                int k = structure.get(matrix + rows + 1 + entry);
                sum += values.get(shot * valuesPerShot + entry) * in.get(shot * inPerShot + k * inRow + item * inItem);
            }
            out.set(shot * outPerShot + row * outRow + item * outItem, sum);
        }
    }
}
