package robosurf;

import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The translated Rust bot, for a whole battle. It knows nothing of Robocode. guest/exports.rs is the other end. */
public final class Brain {
    /**
     * Robocode allows 300 turns' time for a round's start, and lets no robot see how long that is. But a turn follows
     * the machine's speed, as does loading the bot, which takes up to 30. This many loads stay within a third of it.
     */
    private static final double START_IN_LOADS = 2.5;
    /** A busy machine loads slowly, and still allows no more. */
    private static final long MOST_START_NANOS = 250_000_000L;
    private static final int MOST_REHEARSAL_TICKS = 1000;
    /** Orders that start with this give up the round. */
    private static final byte FORFEIT = 1;

    private final int width;
    private final int height;
    private final int rounds;
    private final int bots;
    private final double gunCooling;
    private final long seed;

    private ByteBuffer reply = ByteBuffer.allocate(0);
    private PrintStream console;
    private boolean hasRehearsed;
    private boolean isAlive;

    /** Takes what the bot is to know of the battle. */
    public Brain(int width, int height, int rounds, int bots, double gunCooling, long seed) {
        this.width = width;
        this.height = height;
        this.rounds = rounds;
        this.bots = bots;
        this.gunCooling = gunCooling;
        this.seed = seed;
    }

    /** Gets ready for a round. The bot goes on from the last, unless it panicked there. */
    public void startRound(PrintStream console) {
        this.console = console;
        if (!hasRehearsed) {
            hasRehearsed = true;
            rehearse();
        }
        boolean goesOn = isAlive;
        isAlive = false;
        try {
            if (!goesOn) {
                begin(false);
            }
            Exports.robosurf_make_room();
            isAlive = true;
        } catch (RuntimeException | StackOverflowError trap) {
            report(trap);
        }
    }

    /** Answers an observation. Returns the drawings, which are good until the next call. */
    public ByteBuffer tick(byte[] observation, int length, byte[] orders, boolean paints) {
        if (isAlive) {
            // Robocode can end a robot's thread at any point, which would leave the bot half changed.
            isAlive = false;
            try {
                Machine.write(Exports.robosurf_request(length), observation, length);
                Exports.robosurf_tick(paints ? 1 : 0);
                isAlive = true;
                return readReply().get(orders);
            } catch (RuntimeException | StackOverflowError trap) {
                report(trap);
            }
        }
        Arrays.fill(orders, (byte) 0);
        orders[0] = FORFEIT;
        return ByteBuffer.allocate(0);
    }

    /** Has the JVM compile the bot's code while there is time. Nothing of the rehearsal is kept. */
    private void rehearse() {
        long start = System.nanoTime();
        try {
            begin(true);
            double allowed = Math.min(START_IN_LOADS * (System.nanoTime() - start), MOST_START_NANOS);
            for (int ticks = 0; ticks < MOST_REHEARSAL_TICKS && System.nanoTime() - start < allowed; ticks++) {
                Exports.robosurf_rehearse();
            }
        } catch (RuntimeException | StackOverflowError trap) {
            // The battle is made up, so a bot that cannot stand it may still play a real one.
            return;
        }
    }

    private void begin(boolean rehearses) {
        Instance.reset();
        Exports.robosurf_begin(width, height, rounds, bots, gunCooling, seed, rehearses ? 1 : 0);
    }

    private ByteBuffer readReply() {
        int length = Exports.robosurf_reply_length();
        if (length > reply.capacity()) {
            reply = ByteBuffer.allocate(2 * length);
        }
        Machine.read(Exports.robosurf_reply(), reply.array(), length);
        reply.clear();
        reply.limit(length);
        return reply;
    }

    /** A panic leaves its message as the reply. Any other trap leaves none. */
    private void report(Throwable trap) {
        String message = StandardCharsets.UTF_8.decode(readReply()).toString();
        console.print("The bot loses this round. It ");
        console.println(message.isEmpty() ? "ran out of stack or memory: ".concat(trap.toString()) : message);
    }
}
