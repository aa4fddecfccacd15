package robosurf.host;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** The standard streams, which lead to the Rust process. wire.rs is the other end. */
final class Pipe {
    static final int LOAD = 1, PLAY = 2;
    static final int HELLO = 1, READY = 2, REFUSED = 3, WARNING = 4, OBSERVATION = 5, FRAME = 6, ROUND_ENDED = 7,
            DONE = 8, FAILED = 9, BUSY = 10, IDLE = 11, LOADED = 12, CONSOLE = 13, FAULTS = 14,
            SENTRIES = 15;

    /** The longest text that is sent whole. */
    private static final int MAX_TEXT = 100_000;

    /** Whoever reads holds its lock, from sending the question to the end of the answer. */
    static final DataInputStream IN =
            new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));

    private static final DataOutputStream OUT =
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16));

    /** What follows a message's tag. */
    interface Body {
        void write(DataOutputStream out) throws IOException;
    }

    private Pipe() {}

    /** Writes a message that can wait for the next one, which spares the Rust process a wake-up. */
    static void queue(int tag, Body body) {
        write(tag, body, false);
    }

    static void send(int tag, Body body) {
        write(tag, body, true);
    }

    static void send(int tag) {
        send(tag, out -> {});
    }

    static void send(int tag, String text) {
        send(tag, out -> writeText(out, text));
    }

    /** For robots' threads, which may not end the JVM. */
    static synchronized void trySend(int tag, Body body) throws IOException {
        OUT.write(tag);
        body.write(OUT);
        OUT.flush();
    }

    static void writeText(DataOutputStream out, String text) throws IOException {
        byte[] bytes = text.substring(0, Math.min(text.length(), MAX_TEXT)).getBytes(StandardCharsets.UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static String readText() throws IOException {
        return new String(IN.readNBytes(IN.readInt()), StandardCharsets.UTF_8);
    }

    static void writeDoubles(DataOutputStream out, double... values) throws IOException {
        for (double value : values) {
            out.writeDouble(value);
        }
    }

    private static synchronized void write(int tag, Body body, boolean flush) {
        try {
            OUT.write(tag);
            body.write(OUT);
            if (flush) {
                OUT.flush();
            }
        } catch (IOException rustIsGone) {
            Host.quit();
        }
    }
}
