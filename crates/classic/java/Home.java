package robosurf.host;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** The scratch Robocode home, which holds only the robots that this JVM uses. */
final class Home {
    /** Robocode waits 300 times this for a round's first orders, often in vain. The referee waits in its place. */
    private static final String SETTINGS = "robocode.cpu.constant=1000\n";

    final File root;
    private final File robots;
    private final Map<File, File> sources = new LinkedHashMap<>();

    Home() throws IOException {
        root = Files.createTempDirectory("robosurf-").toFile();
        robots = new File(root, "robots");
    }

    void furnish() throws IOException {
        Path config = Files.createDirectory(root.toPath().resolve("config"));
        Files.writeString(config.resolve("robocode.properties"), SETTINGS);
        add(new File("robots", "robosurf"));
        // Without this, Robocode takes no class for a robot whose superclass lies outside the robots folder.
        Files.writeString(robots.toPath().resolve("robosurf/Proxy.properties"), "robot.classname=robosurf.Proxy\n");
    }

    /** Copies in a jar or a package of loose classes. */
    void add(File source) throws IOException {
        File target = new File(robots, source.getName());
        sources.putIfAbsent(target, source);
        copyMissing(source, target);
    }

    /** Forgets what robots have saved, so that no battle depends on the ones before it. */
    void reset() throws IOException {
        deleteData(robots);
        for (Map.Entry<File, File> entry : sources.entrySet()) {
            copyMissing(entry.getValue(), entry.getKey());
        }
    }

    void delete() {
        // Robots may still be running, and writing.
        for (int attempt = 0; attempt < 10 && root.exists(); attempt++) {
            delete(root);
        }
    }

    private static void copyMissing(File source, File target) throws IOException {
        if (source.isDirectory()) {
            for (File child : children(source)) {
                copyMissing(child, new File(target, child.getName()));
            }
        } else if (!target.exists()) {
            Files.createDirectories(target.toPath().getParent());
            Files.copy(source.toPath(), target.toPath());
        }
    }

    private static void deleteData(File folder) {
        for (File child : children(folder)) {
            if (child.isDirectory() && child.getName().endsWith(".data")) {
                delete(child);
            } else {
                deleteData(child);
            }
        }
    }

    private static void delete(File file) {
        for (File child : children(file)) {
            delete(child);
        }
        file.delete();
    }

    private static File[] children(File file) {
        File[] children = file.listFiles();
        return children == null ? new File[0] : children;
    }
}
