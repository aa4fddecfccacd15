package faulty;

/** Throws on every scan of the last round, and on none before. */
public class Forgetful extends robocode.AdvancedRobot {
    @Override
    public void run() {
        turnRadarRight(Double.POSITIVE_INFINITY);
    }

    @Override
    public void onScannedRobot(robocode.ScannedRobotEvent event) {
        if (getRoundNum() == getNumRounds() - 1) {
            throw new IllegalStateException("the log is full");
        }
    }
}
