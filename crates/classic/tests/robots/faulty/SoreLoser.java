package faulty;

/** Fails only once it is dead. */
public class SoreLoser extends robocode.AdvancedRobot {
    @Override
    public void onDeath(robocode.DeathEvent event) {
        while (true) {
            setAhead(1);
        }
    }
}
