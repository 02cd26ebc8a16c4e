package natgrad.kernels.tornado;

import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** The kernels around a sweep: copies, resets and sums. Sums run in a fixed order, so that they repeat to the bit. */
final class ArrayKernels {
    private ArrayKernels() {}

    /** TornadoVM skips a launch that fails and throws nothing, so each one is counted on the device. */
    static void countLaunch(KernelContext context, IntArray control) {
        if (context.globalIdx + context.globalIdy + context.globalIdz == 0) {
            control.set(WaveKernel.LAUNCHES, control.get(WaveKernel.LAUNCHES) + 1);
        }
    }

    /** An array stays on the device only if a task of the first graph uses it. */
    static void holdFloats(KernelContext context, FloatArray array) {
        array.set(context.globalIdx, array.get(context.globalIdx) * (context.globalIdx + 1));
    }

    static void holdInts(KernelContext context, IntArray array) {
        array.set(context.globalIdx, array.get(context.globalIdx) * (context.globalIdx + 1));
    }

    static void copyFloats(
            KernelContext context, IntArray control, FloatArray from, FloatArray to, int offset, int count) {
        countLaunch(context, control);
        if (context.globalIdx < count) {
            to.set(offset + context.globalIdx, from.get(context.globalIdx));
        }
    }

    static void copyInts(KernelContext context, IntArray control, IntArray from, IntArray to, int count) {
        countLaunch(context, control);
        if (context.globalIdx < count) {
            to.set(context.globalIdx, from.get(context.globalIdx));
        }
    }

    static void report(KernelContext context, IntArray control, IntArray launches) {
        countLaunch(context, control);
        launches.set(context.globalIdx, control.get(WaveKernel.LAUNCHES));
    }

    static void takeOrders(KernelContext context, IntArray control, IntArray orders) {
        countLaunch(context, control);
        if (context.globalIdx < WaveKernel.CONTROL_LENGTH && context.globalIdx != WaveKernel.LAUNCHES) {
            control.set(context.globalIdx, orders.get(context.globalIdx));
        }
    }

    static void rest(
            KernelContext context,
            IntArray control,
            FloatArray fields,
            FloatArray layers,
            FloatArray image,
            int rows,
            int depth) {
        countLaunch(context, control);
        int i = context.globalIdx;
        int shot = context.globalIdz;
        clear(fields, shot, i, 2 * WaveKernel.plane(rows, depth));
        clear(layers, shot, i, WaveKernel.layerCells(rows, depth));
        clear(image, shot, i, rows * depth);
    }

    private static void clear(FloatArray array, int shot, int i, int length) {
        if (i < length) {
            array.set(shot * length + i, 0);
        }
    }

    static void checkpoint(
            KernelContext context,
            IntArray control,
            FloatArray fields,
            FloatArray layers,
            FloatArray store,
            int fieldsLength,
            int layersLength) {
        countLaunch(context, control);
        int i = context.globalIdx;
        int shot = context.globalIdz;
        int stored = control.get(WaveKernel.STORE) + shot * (fieldsLength + layersLength) + i;
        if (i < fieldsLength) {
            exchange(control, fields, shot * fieldsLength + i, store, stored);
        }
        if (i < layersLength) {
            exchange(control, layers, shot * layersLength + i, store, stored + fieldsLength);
        }
    }

    private static void exchange(IntArray control, FloatArray live, int at, FloatArray store, int stored) {
        if (control.get(WaveKernel.MODE) == WaveKernel.SAVE) {
            store.set(stored, live.get(at));
        } else {
            live.set(at, store.get(stored));
        }
    }

    static void sumShots(KernelContext context, IntArray control, FloatArray image, FloatArray total, int cells) {
        countLaunch(context, control);
        int cell = context.globalIdx;
        if (cell < cells) {
            float sum = 0;
            for (int shot = 0; shot < control.get(WaveKernel.SHOTS); shot++) {
                sum += image.get(shot * cells + cell);
            }
            total.set(cell, sum);
        }
    }

    static void traceEnergies(
            KernelContext context,
            IntArray control,
            FloatArray traces,
            FloatArray energies,
            int receivers,
            int samples) {
        countLaunch(context, control);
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
            int items,
            int rows,
            int structurePerShot,
            int valuesPerShot,
            int inPerShot,
            int inRow,
            int inItem,
            int outPerShot,
            int outRow,
            int outItem) {
        countLaunch(context, control);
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
