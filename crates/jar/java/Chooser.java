package robosurf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;

/** Runs a program's `main` and keeps one of its bots. It is not in the jar. packing/choice.rs is the other end. */
public final class Chooser {
    private Chooser() {}

    /** Takes the stack's size. Reads the file `bot`, and writes `memory` and `blocks`, or else `panic`. */
    public static void main(String[] arguments) throws IOException {
        byte[] bot = Files.readAllBytes(Paths.get("bot"));
        byte[] emptyStack = new byte[Integer.parseInt(arguments[0])];
        Instance.reset();
        try {
            Exports.robosurf_before_main();
            Exports.main(0, 0);
            Machine.write(0, emptyStack, emptyStack.length);
            Machine.write(Exports.robosurf_request(bot.length), bot, bot.length);
            Exports.robosurf_choose();
            Machine.write(0, emptyStack, emptyStack.length);
        } catch (RuntimeException | StackOverflowError trap) {
            save("panic", Exports.robosurf_reply(), Exports.robosurf_reply_length());
            return;
        }
        save("blocks", Exports.robosurf_reply(), Exports.robosurf_reply_length());
        save("memory", 0, Machine.pages() << 16);
    }

    private static void save(String file, int address, int length) throws IOException {
        byte[] bytes = new byte[length];
        Machine.read(address, bytes, length);
        Files.write(Paths.get(file), bytes);
    }
}
