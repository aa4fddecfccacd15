package faulty;

/** Looks at a file outside its own folder, which the sandbox forbids. */
public class Trespasser extends robocode.AdvancedRobot {
    @Override
    public void run() {
        execute();
        new java.io.File("lock").exists();
    }
}
