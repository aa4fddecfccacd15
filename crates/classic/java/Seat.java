package robosurf.host;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Where a Rust bot's puppet meets the referee. Orders that miss a tick are held here until the end of a later one,
 * so that the referee knows exactly which tick they take effect in.
 */
final class Seat {
    /** By class loader, which a stranger's robot cannot forge. */
    static final Map<Object, Seat> TAKEN = new ConcurrentHashMap<>();

    final int index;
    /** Everyone's roster index, by the name that events give. */
    final Map<String, Integer> indexes;

    /** The bot is to lose this round. */
    volatile boolean forfeits;
    /** The bot has had its last turn of the round. */
    volatile boolean finished;

    private boolean ready;
    private boolean late;

    Seat(int index, Map<String, Integer> indexes) {
        this.index = index;
        this.indexes = indexes;
    }

    /** Called by the puppet once it has orders. Returns when it may give them to the engine. */
    synchronized void handIn(boolean last) throws InterruptedException {
        ready = true;
        finished = last;
        while (late) {
            wait();
        }
    }

    synchronized boolean isReady() {
        return ready;
    }

    /** Called by the referee between ticks. Says whether there are new orders for the next one. */
    synchronized boolean collect() {
        boolean collected = ready;
        ready = false;
        late = !collected && !finished;
        notifyAll();
        return collected;
    }

    synchronized void reset() {
        ready = late = forfeits = finished = false;
    }
}
