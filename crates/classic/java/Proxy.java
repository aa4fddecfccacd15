package robosurf;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * The robot that Robocode loads for each Rust bot.
 *
 * <p>It mentions no class of the host, as the sandbox demands. The host fills in its static fields instead. Each robot
 * has a class loader of its own, so no other can reach them.
 */
public class Proxy extends Relay {
    /** Everyone's place in the roster, by the name that events give. */
    public static Map<String, Integer> ids;
    /** Takes an observation and whether it is the round's last, and gives the orders and then the messages. */
    public static BiFunction<ByteBuffer, Boolean, byte[]> bot;
    /** Tells the host that no more observations come in this round. */
    public static Runnable leave;

    /** Robocode makes one for each round. */
    public Proxy() {}

    @Override
    protected int idOf(String name) {
        return ids.get(name);
    }

    @Override
    protected void exchange(ByteBuffer observation, ByteBuffer orders, boolean last) {
        byte[] answer = bot.apply(observation, last);
        orders.put(answer, 0, ORDERS_BYTES);
        sendAll(ByteBuffer.wrap(answer, ORDERS_BYTES, answer.length - ORDERS_BYTES));
    }

    @Override
    protected void leaveRound() {
        leave.run();
    }

    /** The referee takes the tank off the field. */
    @Override
    protected void forfeit() {}
}
