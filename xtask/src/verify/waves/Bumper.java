package staged;

import robocode.StatusEvent;

/** Drives from wall to wall, and fires in the open and in the very tick of each crash. */
public class Bumper extends robocode.Robot {
    private static final double POWER = 1.7;

    @Override
    public void run() {
        // A chaser is then in the line of fire.
        turnGunRight(180);
        while (true) {
            ahead(2000);
            turnRight(130);
        }
    }

    @Override
    public void onStatus(StatusEvent event) {
        boolean crashing = isBeyondAWall(8);
        if (getVelocity() == 8 && getGunHeat() == 0 && (crashing || !isBeyondAWall(130))) {
            fire(POWER);
        }
    }

    private boolean isBeyondAWall(double distance) {
        double x = getX() + distance * Math.sin(Math.toRadians(getHeading()));
        double y = getY() + distance * Math.cos(Math.toRadians(getHeading()));
        return Math.min(x, y) < 18 || x > getBattleFieldWidth() - 18 || y > getBattleFieldHeight() - 18;
    }
}
