package faulty;

/** Adds a byte to its file in every round. */
public class Counter extends robocode.AdvancedRobot {
    @Override
    public void run() {
        try (java.io.OutputStream out = new robocode.RobocodeFileOutputStream(getDataFile("rounds").getPath(), true)) {
            out.write(1);
        } catch (java.io.IOException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
