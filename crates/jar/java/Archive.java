package robosurf;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import robocode.RobocodeFileOutputStream;

/** The two files of a bot's saved data. `SaveFiles` in robosurf-api says what is in them, and which to write. */
final class Archive {
    private static final String[] NAMES = {"save-a.bin", "save-b.bin"};
    /** One more than a sound file can have, so that the bot can tell that a file is too large. */
    private static final int MOST_BYTES = 100_001;

    private final File folder;

    Archive(File folder) {
        this.folder = folder;
    }

    /** The contents of one of the two. It is empty if it is missing or cannot be read. */
    byte[] read(int which) {
        File file = new File(folder, NAMES[which]);
        byte[] bytes = new byte[(int) Math.min(file.length(), MOST_BYTES)];
        if (bytes.length == 0) {
            return bytes;
        }
        try (FileInputStream in = new FileInputStream(file)) {
            for (int filled = 0, got = 0; got >= 0 && filled < bytes.length; filled += got) {
                got = in.read(bytes, filled, bytes.length - filled);
            }
            return bytes;
        } catch (IOException unreadable) {
            return new byte[0];
        }
    }

    void write(int which, byte[] bytes, int length) throws IOException {
        try (RobocodeFileOutputStream out = new RobocodeFileOutputStream(new File(folder, NAMES[which]))) {
            out.write(bytes, 0, length);
        }
    }
}
