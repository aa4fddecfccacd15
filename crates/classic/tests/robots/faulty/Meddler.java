package faulty;

/** Mentions a forbidden class, in a place where Java's own error hides the sandbox's reason. */
public class Meddler extends robocode.AdvancedRobot {
    public void meddle(robocode.control.RobocodeEngine engine) {}
}
