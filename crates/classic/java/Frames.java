package robosurf.host;

import java.io.DataOutputStream;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import robocode.Event;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.control.snapshot.IBulletSnapshot;
import robocode.control.snapshot.IRobotSnapshot;
import robocode.control.snapshot.IScoreSnapshot;
import robocode.control.snapshot.ITurnSnapshot;

/** Writes one round's snapshots, in full precision. */
final class Frames {
    private static final int END = 0, FLYING = 1, HIT_TANK = 2, HIT_BULLET = 3, HIT_WALL = 4;
    /** In place of the id of a bullet whose end has been told. The engine keeps it a while, to draw it. */
    private static final int SPENT = -1;

    private final Internals internals;
    private final Map<Object, Integer> ids = new IdentityHashMap<>();

    Frames(Internals internals) {
        this.internals = internals;
    }

    boolean hasNewOrEndedBullet(ITurnSnapshot turn) {
        IBulletSnapshot[] bullets = turn.getBullets();
        for (int index = 0; index < bullets.length; index++) {
            Integer id = ids.get(internals.bullet(index));
            if (isReal(bullets[index]) && (id == null || id != SPENT && state(bullets[index]) != FLYING)) {
                return true;
            }
        }
        return false;
    }

    void queue(ITurnSnapshot turn, boolean[] ordered, List<List<Event>> events, boolean decided) {
        Pipe.queue(Pipe.FRAME, out -> {
            out.writeInt(turn.getRound());
            out.writeInt(turn.getTurn());
            for (IRobotSnapshot robot : turn.getRobots()) {
                Pipe.writeDoubles(out, robot.getX(), robot.getY(), robot.getBodyHeading(), robot.getVelocity());
                Pipe.writeDoubles(
                        out, robot.getGunHeading(), robot.getRadarHeading(), robot.getEnergy(), robot.getGunHeat());
                out.writeBoolean(robot.getState().isAlive());
                writeScore(out, robot, decided);
                List<Event> own = events.get(robot.getRobotIndex());
                out.writeBoolean(own.stream().anyMatch(HitWallEvent.class::isInstance));
                out.writeInt((int) own.stream().filter(HitRobotEvent.class::isInstance).count());
                out.writeBoolean(ordered[robot.getRobotIndex()]);
            }
            IBulletSnapshot[] bullets = turn.getBullets();
            for (int index = 0; index < bullets.length; index++) {
                if (isReal(bullets[index])) {
                    writeBullet(out, bullets[index], internals.bullet(index));
                }
            }
            out.write(END);
        });
    }

    /** The round's points join the totals in the tick that decides it. */
    static void writeScore(DataOutputStream out, IRobotSnapshot robot, boolean decided) throws IOException {
        IScoreSnapshot score = robot.getScoreSnapshot();
        int open = decided ? 0 : 1;
        out.writeDouble(score.getTotalSurvivalScore() + open * score.getCurrentSurvivalScore());
        out.writeDouble(score.getTotalLastSurvivorBonus() + open * score.getCurrentSurvivalBonus());
        out.writeDouble(score.getTotalBulletDamageScore() + open * score.getCurrentBulletDamageScore());
        out.writeDouble(score.getTotalBulletKillBonus() + open * score.getCurrentBulletKillBonus());
        out.writeDouble(score.getTotalRammingDamageScore() + open * score.getCurrentRammingDamageScore());
        out.writeDouble(score.getTotalRammingKillBonus() + open * score.getCurrentRammingKillBonus());
        out.writeInt(score.getTotalFirsts());
        out.writeInt(score.getTotalSeconds());
        out.writeInt(score.getTotalThirds());
    }

    private void writeBullet(DataOutputStream out, IBulletSnapshot bullet, Object identity) throws IOException {
        ids.putIfAbsent(identity, ids.size());
        int id = ids.get(identity);
        if (id == SPENT) {
            return;
        }
        int state = state(bullet);
        if (state != FLYING) {
            ids.put(identity, SPENT);
        }
        out.write(state);
        if (state == HIT_TANK) {
            out.writeInt(bullet.getVictimIndex());
        }
        out.writeInt(id);
        out.writeInt(bullet.getOwnerIndex());
        Pipe.writeDoubles(out, bullet.getX(), bullet.getY(), bullet.getHeading(), bullet.getPower());
    }

    /** The others are visual effects. */
    private static boolean isReal(IBulletSnapshot bullet) {
        return bullet.getBulletId() != 0 && !bullet.isExplosion();
    }

    private static int state(IBulletSnapshot bullet) {
        switch (bullet.getState()) {
            case HIT_VICTIM:
                return HIT_TANK;
            case HIT_BULLET:
                return HIT_BULLET;
            case HIT_WALL:
                return HIT_WALL;
            default:
                return FLYING;
        }
    }
}
