package faulty;

/** Saves a file when the battle ends, after a pause such as a busy machine makes. */
public class Latecomer extends robocode.AdvancedRobot {
    @Override
    public void onBattleEnded(robocode.BattleEndedEvent event) {
        try {
            Thread.sleep(500);
            try (java.io.OutputStream out = new robocode.RobocodeFileOutputStream(getDataFile("memory"))) {
                out.write(1);
            }
        } catch (InterruptedException | java.io.IOException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
