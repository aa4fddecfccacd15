package faulty;

/** Saves a file, and drives off if it finds one from before. */
public class Saver extends robocode.AdvancedRobot {
    @Override
    public void run() {
        java.io.File memory = getDataFile("memory");
        if (memory.length() > 0) {
            setAhead(100);
        }
        try (java.io.OutputStream out = new robocode.RobocodeFileOutputStream(memory)) {
            out.write(1);
        } catch (java.io.IOException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
