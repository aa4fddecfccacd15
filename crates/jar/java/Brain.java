package robosurf;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The translated Rust bot, for a whole battle. guest/exports.rs is the other end. */
public final class Brain {
    /**
     * Robocode allows 300 turns' time for a round's start, and lets no robot see how long that is. This fits turns of
     * 1 ms, which is under a third of what it measures on a fast server.
     */
    private static final long REHEARSAL_NANOS = 200_000_000L;
    /** The JVM compiles each member's copy of the code by itself, so it is far behind. This fits turns of 1.7 ms. */
    private static final long TEAM_REHEARSAL_NANOS = 400_000_000L;
    private static final int MOST_REHEARSAL_TICKS = 1000;
    /** Orders that start with this give up the round. */
    private static final byte FORFEIT = 1;

    private final int width;
    private final int height;
    private final int rounds;
    private final int bots;
    private final double gunCooling;
    private final long seed;
    /** Each robot's name by its id, or null. */
    private final List<String> names = new ArrayList<>();

    private int members = 1;
    private int me;
    private ByteBuffer reply = ByteBuffer.allocate(0);
    private PrintStream console;
    /** How many of the names the present bot has been told. */
    private int namesTold;
    private boolean printsLog = true;
    private boolean isAlive;
    /** A bot that has panicked has lost what it loaded, so its old save must stay. */
    private boolean hasPanicked;

    /** Takes what the bot is to know of the battle. */
    public Brain(int width, int height, int rounds, int bots, double gunCooling, long seed) {
        this.width = width;
        this.height = height;
        this.rounds = rounds;
        this.bots = bots;
        this.gunCooling = gunCooling;
        this.seed = seed;
    }

    /** Makes the bot member {@code me} of a team, whose members have the first ids. */
    public void joinTeam(int members, int me) {
        this.members = members;
        this.me = me;
    }

    /** Takes the name of the robot with the next id, or null if it has none. */
    public void addName(String name) {
        names.add(name);
    }

    /** Leaves only the bot's troubles on the console. */
    void muteLog() {
        printsLog = false;
    }

    /** Warms up, and builds the bot with the contents of its two files. Call it once, before the first round. */
    public void start(PrintStream console, byte[] first, byte[] second) {
        this.console = console;
        rehearse();
        try {
            Instance.reset();
            openFiles(first, second, Shipped.bytes());
            begin(false);
            isAlive = true;
        } catch (RuntimeException | StackOverflowError trap) {
            startWithoutData(first, second, trap);
        }
    }

    /** Gets ready for a round. The bot goes on from the last, unless it panicked there. */
    public void startRound(PrintStream console) {
        this.console = console;
        boolean goesOn = isAlive;
        isAlive = false;
        try {
            if (!goesOn) {
                hasPanicked = true;
                Instance.reset();
                begin(false);
            }
            Exports.robosurf_make_room();
            isAlive = true;
        } catch (RuntimeException | StackOverflowError trap) {
            report(trap);
        }
    }

    /** Answers an observation. Returns the messages and then the drawings, which are good until the next call. */
    public ByteBuffer tick(byte[] observation, int length, byte[] orders, boolean paints) {
        if (isAlive) {
            // Robocode can end a robot's thread at any point, which would leave the bot half changed.
            isAlive = false;
            try {
                tellNames();
                request(observation, length);
                Exports.robosurf_tick(paints ? 1 : 0);
                isAlive = true;
                readReply().get(orders);
                printLog();
                return reply;
            } catch (RuntimeException | StackOverflowError trap) {
                report(trap);
            }
        }
        Arrays.fill(orders, (byte) 0);
        orders[0] = FORFEIT;
        // A count of no messages.
        return ByteBuffer.allocate(Integer.BYTES);
    }

    /** Has the bot save what it wants to keep. */
    void save(Archive archive) {
        if (!isAlive || hasPanicked) {
            return;
        }
        isAlive = false;
        try {
            int which = Exports.robosurf_save();
            if (which < 0) {
                console.print(replyText());
            } else {
                archive.write(which, readReply().array(), reply.limit());
            }
        } catch (IOException failure) {
            console.println("The bot's old data stays, since the new cannot be written: ".concat(failure.toString()));
        } catch (RuntimeException | StackOverflowError trap) {
            console.println("The bot's old data stays. While saving, it ".concat(cause(trap)));
        }
    }

    /** Has the JVM compile the bot's code while there is time. Nothing of the rehearsal is kept. */
    private void rehearse() {
        long deadline = System.nanoTime() + (members > 1 ? TEAM_REHEARSAL_NANOS : REHEARSAL_NANOS);
        try {
            Instance.reset();
            begin(true);
            for (int ticks = 0; ticks < MOST_REHEARSAL_TICKS && System.nanoTime() - deadline < 0; ticks++) {
                Exports.robosurf_rehearse();
            }
        } catch (RuntimeException | StackOverflowError trap) {
            // The battle is made up, so a bot that cannot stand it may still play a real one.
            return;
        }
    }

    private void openFiles(byte[] first, byte[] second, byte[] shipped) {
        ByteBuffer all = ByteBuffer.allocate(first.length + second.length + shipped.length);
        request(all.put(first).put(second).put(shipped).array(), all.capacity());
        Exports.robosurf_open_files(first.length, second.length);
        console.print(replyText());
    }

    /** The files are still opened, so that the next save goes to the right one. */
    private void startWithoutData(byte[] first, byte[] second, Throwable trap) {
        String cause = cause(trap);
        try {
            Instance.reset();
            begin(false);
            openFiles(first, second, new byte[0]);
            isAlive = true;
            console.println("The bot plays without its saved data, at which it ".concat(cause));
        } catch (RuntimeException | StackOverflowError again) {
            // The data was not the cause. The round's start meets the same trap, and reports it.
            return;
        }
    }

    private void tellNames() {
        for (; namesTold < names.size(); namesTold++) {
            if (names.get(namesTold) != null) {
                byte[] name = names.get(namesTold).getBytes(StandardCharsets.UTF_8);
                request(name, name.length);
                Exports.robosurf_name(namesTold);
            }
        }
    }

    private void printLog() {
        int length = reply.getInt();
        if (length > 0) {
            byte[] log = new byte[length];
            reply.get(log);
            console.print(printsLog ? new String(log, StandardCharsets.UTF_8) : "");
        }
    }

    private static void request(byte[] bytes, int length) {
        Machine.write(Exports.robosurf_request(length), bytes, length);
    }

    private void begin(boolean rehearses) {
        namesTold = 0;
        Exports.robosurf_begin(width, height, rounds, bots, members, me, gunCooling, seed, rehearses ? 1 : 0);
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

    private String replyText() {
        return StandardCharsets.UTF_8.decode(readReply()).toString();
    }

    private void report(Throwable trap) {
        console.println("The bot loses this round. It ".concat(cause(trap)));
    }

    /** A panic leaves its message as the reply. Any other trap leaves none. */
    private String cause(Throwable trap) {
        String message = replyText();
        return message.isEmpty() ? "ran out of stack or memory: ".concat(trap.toString()) : message;
    }
}
