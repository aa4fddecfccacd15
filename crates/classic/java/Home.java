package robosurf.host;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The scratch Robocode home. The Rust process puts each battle's jars into its robots folder. */
final class Home {
    final File root;

    Home() throws IOException {
        root = Files.createTempDirectory("robosurf-").toFile().getCanonicalFile();
    }

    /** Robocode measures the CPU constant if it is given as -1. */
    void configure(long cpuConstant) throws IOException {
        // Robocode splits lists of robots at commas, and the address of a class in a jar at its exclamation mark.
        if (root.getPath().contains(",") || root.getPath().contains("!")) {
            throw new IOException("it cannot run in a folder with `,` or `!` in its path, as in " + root + "; set TMPDIR");
        }
        Files.createDirectory(root.toPath().resolve("robots"));
        Path config = Files.createDirectory(root.toPath().resolve("config"));
        Files.writeString(config.resolve("robocode.properties"), "robocode.cpu.constant=" + cpuConstant + "\n");
    }

    /** What Robocode calls the classes of that jar. */
    String classPath(String jar) {
        return "jar:" + new File(root, "robots/" + jar).toURI() + "!/";
    }

    void delete() {
        // Robots may still be running, and writing.
        for (int attempt = 0; attempt < 10 && root.exists(); attempt++) {
            delete(root);
        }
    }

    private static void delete(File file) {
        File[] children = file.listFiles();
        if (children != null) {
            for (File child : children) {
                delete(child);
            }
        }
        file.delete();
    }
}
