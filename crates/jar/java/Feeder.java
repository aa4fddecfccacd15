package robosurf;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.concurrent.locks.LockSupport;

/** Feeds observations to a jar's brain without Robocode. It is not in the jar. packing/trial.rs is the other end. */
public final class Feeder {
    private static final int ORDERS_BYTES = 1 + 5 * Double.BYTES;
    private static final long PATIENCE_NANOS = 60_000_000_000L;

    private static volatile long lastSignOfLife = System.nanoTime();

    private Feeder() {}

    /** Reads the file `observations`, and writes the file `turns`. */
    public static void main(String[] arguments) throws IOException {
        Thread watch = new Thread(Feeder::endIfStuck);
        watch.setDaemon(true);
        watch.start();
        PrintStream console = new PrintStream(System.out, true, "UTF-8");
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream("observations")));
                DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream("turns")))) {
            Brain brain = new Brain(in.readInt(), in.readInt(), in.readInt(), in.readInt(), in.readDouble(), in.readLong());
            brain.joinTeam(in.readInt(), in.readInt());
            brain.muteLog();
            byte[] orders = new byte[ORDERS_BYTES];
            int round = -1;
            for (int left = in.readInt(); left > 0; left--) {
                byte[] observation = readBytes(in);
                long roundStart = System.nanoTime();
                lastSignOfLife = roundStart;
                if (round != ByteBuffer.wrap(observation).getInt()) {
                    if (round < 0) {
                        brain.start(console, new byte[0], new byte[0]);
                    }
                    round = ByteBuffer.wrap(observation).getInt();
                    brain.startRound(console);
                }
                long tickStart = System.nanoTime();
                brain.tick(observation, observation.length, orders, false);
                out.writeLong(System.nanoTime() - tickStart);
                out.writeLong(tickStart - roundStart);
                out.writeLong((long) Machine.pages() << 16);
                out.write(orders);
            }
        }
    }

    private static void endIfStuck() {
        while (System.nanoTime() - lastSignOfLife < PATIENCE_NANOS) {
            LockSupport.parkNanos(PATIENCE_NANOS / 10);
        }
        System.err.println("the jar's bot has not answered for a minute");
        System.exit(1);
    }

    private static byte[] readBytes(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }
}
