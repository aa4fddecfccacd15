package faulty;

/** Takes one turn, and never another. */
public class Stuck extends robocode.AdvancedRobot {
    @Override
    public void run() {
        execute();
        while (!Thread.interrupted()) {
            java.util.concurrent.locks.LockSupport.parkNanos(1_000_000_000L);
        }
    }
}
