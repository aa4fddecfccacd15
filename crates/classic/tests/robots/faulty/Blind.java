package faulty;

import robocode.Droid;
import robocode.TeamRobot;

/** A droid, which sees nothing without a teammate. */
public class Blind extends TeamRobot implements Droid {
    /** Robocode makes one for each round. */
    public Blind() {}
}
