package faulty;

/** Skips 40 turns, a few at a time. */
public class Stutterer extends robocode.AdvancedRobot {
    private int skipped;

    @Override
    public void run() {
        while (skipped < 40) {
            execute();
            java.util.concurrent.locks.LockSupport.parkNanos(150_000_000L);
        }
    }

    @Override
    public void onSkippedTurn(robocode.SkippedTurnEvent event) {
        skipped++;
    }
}
