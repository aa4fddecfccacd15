package faulty;

/** Takes one turn, and then spins for ten seconds, whatever it is told. */
public class Spinner extends robocode.AdvancedRobot {
    @Override
    public void run() {
        execute();
        for (long start = System.nanoTime(); System.nanoTime() - start < 10_000_000_000L; ) {
            Thread.onSpinWait();
        }
    }
}
