package natgrad.seismic.cluster;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Optional;
import java.util.function.Consumer;
import natgrad.core.InputException;
import natgrad.kernels.WorkerPool;
import org.jspecify.annotations.Nullable;

/**
 * Ranks that talk through MPI. Each exchange opens with a roll call, which a rank that has failed answers too. So the
 * others learn of a failure at their next exchange, and never wait for values that will not come.
 */
final class MpiRanks implements Ranks {
    /** Vectors go in pieces of this size, since the heap's arrays may move and MPI's counts are ints. */
    private static final long PIECE_BYTES = 1 << 23;

    private static final int THREAD_SERIALIZED = 2;

    /** No less than an MPI_Status. */
    private static final int STATUS_BYTES = 64;

    private static final int EXIT_CODES = 256;

    /** What a roll call names as the next step, beside the root of a broadcast. */
    private static final int SUM = -1;

    private static final int LEAVE = -2;

    private final MpiLibrary mpi;
    private final int rank;
    private final int size;
    private final MemorySegment outgoing = Arena.global().allocate(PIECE_BYTES, Double.BYTES);
    private final MemorySegment incoming = Arena.global().allocate(PIECE_BYTES, Double.BYTES);
    private final MemorySegment request = Arena.global().allocate(ValueLayout.ADDRESS);
    private final MemorySegment answered = Arena.global().allocate(ValueLayout.JAVA_INT);
    private final MemorySegment status = Arena.global().allocate(STATUS_BYTES, Long.BYTES);
    private @Nullable Failure failure;

    MpiRanks(MpiLibrary mpi) {
        this.mpi = mpi;
        if (mpi.number("MPI_Init_thread", MemorySegment.NULL, MemorySegment.NULL, THREAD_SERIALIZED)
                < THREAD_SERIALIZED) {
            throw new InputException("This MPI library was built without threads. Use one with MPI_THREAD_SERIALIZED.");
        }
        this.rank = mpi.number("MPI_Comm_rank", mpi.world);
        this.size = mpi.number("MPI_Comm_size", mpi.world);
    }

    /** Finds the ranks on this machine, and those of them that are bound to the same cores. */
    Machine machine() {
        Object machine = mpi.handle("MPI_Comm_split_type", mpi.world, mpi.byMachine, rank, mpi.noInfo);
        Object sameCores =
                mpi.handle("MPI_Comm_split", machine, Machine.binding().hashCode() & Integer.MAX_VALUE, rank);
        incoming.set(ValueLayout.JAVA_INT, 0, rank);
        mpi.call("MPI_Bcast", incoming, Integer.BYTES, mpi.bytes, 0, machine);
        return new Machine(
                incoming.get(ValueLayout.JAVA_INT, 0),
                mpi.number("MPI_Comm_size", machine),
                Math.max(1, Runtime.getRuntime().availableProcessors() / mpi.number("MPI_Comm_size", sameCores)));
    }

    @Override
    public int rank() {
        return rank;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public synchronized double[] sum(double[] values) {
        // MPI_Allreduce may add in another order on each rank.
        exchange(SUM, MemorySegment.ofArray(values), piece -> {
            int count = (int) (piece.byteSize() / Double.BYTES);
            mpi.call("MPI_Reduce", outgoing.copyFrom(piece), incoming, count, mpi.doubles, mpi.sum, 0, mpi.world);
            receive(0, piece);
        });
        return values;
    }

    @Override
    public synchronized void broadcast(int root, MemorySegment bytes) {
        exchange(root, bytes, piece -> {
            incoming.copyFrom(piece);
            receive(root, piece);
        });
    }

    private void receive(int root, MemorySegment piece) {
        mpi.call("MPI_Bcast", incoming, (int) piece.byteSize(), mpi.bytes, root, mpi.world);
        piece.copyFrom(incoming.asSlice(0, piece.byteSize()));
    }

    private void exchange(int step, MemorySegment all, Consumer<MemorySegment> ofPiece) {
        rollCall(0, step, all.byteSize());
        if (failure != null) {
            throw new RankFailedException(failure);
        }
        for (long start = 0; start < all.byteSize(); start += PIECE_BYTES) {
            ofPiece.accept(all.asSlice(start, Math.min(PIECE_BYTES, all.byteSize() - start)));
        }
    }

    synchronized Optional<Failure> leave(int exitCode, Consumer<Failure> lastWords) {
        rollCall(exitCode, LEAVE, 0);
        if (failure != null) {
            lastWords.accept(failure);
        }
        mpi.call("MPI_Finalize");
        return Optional.ofNullable(failure);
    }

    /** Finds the lowest rank that has failed, and whether all mean to take the same step. After a failure, none follows. */
    private void rollCall(int exitCode, int step, long bytes) {
        if (failure != null) {
            return;
        }
        double[] most = largest(
                exitCode == 0 ? 0 : (double) (size - rank) * EXIT_CODES + exitCode,
                step,
                -step,
                (double) bytes,
                (double) -bytes);
        if (most[0] > 0) {
            failure = new Failure(size - (int) (most[0] / EXIT_CODES), (int) (most[0] % EXIT_CODES));
        } else if (most[1] != -most[2] || most[3] != -most[4]) {
            failure = Failure.OUT_OF_STEP;
        }
    }

    /** It polls, since a blocking call would keep a core busy for as long as the slowest rank works. */
    private double[] largest(double... values) {
        MemorySegment own = MemorySegment.ofArray(values);
        mpi.call(
                "MPI_Iallreduce",
                outgoing.copyFrom(own),
                incoming,
                values.length,
                mpi.doubles,
                mpi.max,
                mpi.world,
                request);
        int idle = 0;
        do {
            idle = WorkerPool.pause(idle);
            mpi.call("MPI_Test", request, answered, status);
        } while (answered.get(ValueLayout.JAVA_INT, 0) == 0);
        return incoming.asSlice(0, own.byteSize()).toArray(ValueLayout.JAVA_DOUBLE);
    }
}
