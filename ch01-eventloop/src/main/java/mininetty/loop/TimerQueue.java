package mininetty.loop;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Timers in the order of {@link ScheduledTask#isDueBefore}, as a binary heap. Loop thread only.
 *
 * <p>Each timer knows its place, so cancelling one takes no search, as it would in the JDK's PriorityQueue.
 */
final class TimerQueue {
    private @Nullable ScheduledTask<?>[] heap = new ScheduledTask<?>[16];
    private int size;
    private long nextSequence;

    /** Adds a timer, and gives it a higher {@link ScheduledTask#sequence} than any before it. */
    void add(ScheduledTask<?> timer) {
        timer.sequence = nextSequence++;
        if (size == heap.length) {
            heap = Arrays.copyOf(heap, 2 * size);
        }
        siftUp(size++, timer);
    }

    /** Returns the timer that is due first, without removing it, or null if there is none. */
    @Nullable
    ScheduledTask<?> peek() {
        return heap[0];
    }

    /** Removes a timer. Does nothing if it is not in the queue. */
    void remove(ScheduledTask<?> timer) {
        int hole = timer.heapIndex;
        if (hole < 0) {
            return;
        }
        timer.heapIndex = -1;
        ScheduledTask<?> last = heap[--size];
        heap[size] = null;
        if (hole < size) {
            siftUp(sinkHole(hole, last), last);
        }
    }

    /** Returns a copy of the contents, in no particular order. */
    List<ScheduledTask<?>> snapshot() {
        return List.of(Arrays.copyOf(heap, size));
    }

    /** Moves a hole down past every timer that is due before {@code timer}, and returns where it ends up. */
    private int sinkHole(int hole, ScheduledTask<?> timer) {
        for (int child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size && heap[child + 1].isDueBefore(heap[child])) {
                child++;
            }
            if (!heap[child].isDueBefore(timer)) {
                break;
            }
            place(hole, heap[child]);
            hole = child;
        }
        return hole;
    }

    private void siftUp(int hole, ScheduledTask<?> timer) {
        while (hole > 0) {
            int parent = (hole - 1) / 2;
            if (!timer.isDueBefore(heap[parent])) {
                break;
            }
            place(hole, heap[parent]);
            hole = parent;
        }
        place(hole, timer);
    }

    private void place(int index, ScheduledTask<?> timer) {
        heap[index] = timer;
        timer.heapIndex = index;
    }
}
