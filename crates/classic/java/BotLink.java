package robosurf.host;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.BiFunction;
import robosurf.Relay;

/**
 * Where a Rust bot's proxy meets the pipe and the referee. Orders that miss a tick are held here until the end of a
 * later one, so that the referee knows exactly which tick they take effect in.
 */
final class BotLink implements BiFunction<ByteBuffer, Boolean, byte[]> {
    /** The bot is to lose this round. */
    volatile boolean forfeits;
    /** The bot has had its last turn of the round. */
    volatile boolean finished;

    private final int index;
    /** The orders, and then the messages, of which there are none at first. */
    private byte[] answer = new byte[Relay.ORDERS_BYTES + Integer.BYTES];

    private boolean ready;
    private boolean late;

    BotLink(int index) {
        this.index = index;
    }

    /** Called by the proxy. Returns when it may give the orders to the engine. */
    @Override
    public byte[] apply(ByteBuffer observation, Boolean last) {
        try {
            ask(observation);
            forfeits = answer[0] != 0;
            handIn(last || forfeits);
        } catch (IOException rustIsGone) {
            // The sandbox keeps this thread from ending the JVM. The host's pulse is about to.
            finished = true;
        } catch (InterruptedException roundIsOver) {
            Thread.currentThread().interrupt();
        }
        return answer;
    }

    private void ask(ByteBuffer observation) throws IOException {
        synchronized (Pipe.IN) {
            Pipe.trySend(Pipe.OBSERVATION, out -> {
                out.writeInt(index);
                out.writeInt(observation.limit());
                out.write(observation.array(), 0, observation.limit());
            });
            byte[] whole = new byte[Pipe.IN.readInt()];
            Pipe.IN.readFully(whole);
            answer = whole;
        }
    }

    private synchronized void handIn(boolean last) throws InterruptedException {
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
