package robosurf.host;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import robocode.AdvancedRobot;
import robocode.Bullet;
import robocode.BulletHitBulletEvent;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;
import robocode.DeathEvent;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.RobotDeathEvent;
import robocode.RoundEndedEvent;
import robocode.ScannedRobotEvent;
import robocode.SkippedTurnEvent;

/** A robot with no strategy: each tick it tells a Rust bot what it sees, and does as it is told. */
public abstract class Puppet extends AdvancedRobot {
    private static final int END = 0, SCAN = 1, HIT_BY_BULLET = 2, BULLET_HIT = 3, BULLET_HIT_BULLET = 4,
            BULLET_MISSED = 5, HIT_WALL = 6, COLLISION = 7, ENEMY_DIED = 8, DIED = 9, ROUND_ENDED = 10,
            SKIPPED_TURN = 11;

    private final Seat seat = Seat.TAKEN.get(getClass().getClassLoader());
    private final ByteArrayOutputStream eventBytes = new ByteArrayOutputStream();
    private final DataOutputStream events = new DataOutputStream(eventBytes);
    private boolean last;

    /** Only a robot that the referee has seated can run. */
    protected Puppet() {
        if (seat == null) {
            throw new IllegalStateException("this robot stands for no Rust bot");
        }
    }

    @Override
    public final void run() {
        setAdjustGunForRobotTurn(true);
        setAdjustRadarForRobotTurn(true);
        setAdjustRadarForGunTurn(true);
        try {
            do {
                ask();
                seat.handIn(last);
                execute();
            } while (!seat.finished);
        } catch (IOException rustIsGone) {
            Host.quit();
        } catch (InterruptedException roundIsOver) {
            Thread.currentThread().interrupt();
        } finally {
            seat.finished = true;
        }
    }

    private void ask() throws IOException {
        synchronized (Pipe.IN) {
            Pipe.send(Pipe.OBSERVATION, this::writeObservation);
            eventBytes.reset();
            seat.forfeits = Pipe.IN.readBoolean();
            setTurnRightRadians(Pipe.IN.readDouble());
            double speed = Pipe.IN.readDouble();
            // A disabled robot would otherwise drive back over its braking distance.
            setMaxVelocity(getEnergy() > 0 ? Math.abs(speed) : 0);
            setAhead(Math.copySign(Double.POSITIVE_INFINITY, speed));
            setTurnGunRightRadians(Pipe.IN.readDouble());
            setTurnRadarRightRadians(Pipe.IN.readDouble());
            double power = Pipe.IN.readDouble();
            if (!Double.isNaN(power)) {
                setFire(power);
            }
        }
        last |= seat.forfeits;
    }

    private void writeObservation(DataOutputStream out) throws IOException {
        out.writeInt(seat.index);
        out.writeInt(getRoundNum());
        out.writeInt((int) getTime());
        out.writeInt(getOthers());
        Pipe.writeDoubles(out, getX(), getY(), getHeadingRadians(), getVelocity());
        Pipe.writeDoubles(out, getGunHeadingRadians(), getRadarHeadingRadians(), getEnergy(), getGunHeat());
        eventBytes.writeTo(out);
        out.write(END);
    }

    @Override
    public final void onScannedRobot(ScannedRobotEvent event) {
        note(SCAN, out -> {
            writeIndex(event.getName());
            Pipe.writeDoubles(out, event.getBearingRadians(), event.getDistance());
            Pipe.writeDoubles(out, event.getHeadingRadians(), event.getVelocity(), event.getEnergy());
        });
    }

    @Override
    public final void onHitByBullet(HitByBulletEvent event) {
        note(HIT_BY_BULLET, out -> writeBullet(event.getBullet()));
    }

    @Override
    public final void onBulletHit(BulletHitEvent event) {
        note(BULLET_HIT, out -> {
            writeBullet(event.getBullet());
            writeIndex(event.getName());
            out.writeDouble(event.getEnergy());
        });
    }

    @Override
    public final void onBulletHitBullet(BulletHitBulletEvent event) {
        note(BULLET_HIT_BULLET, out -> {
            writeBullet(event.getBullet());
            writeBullet(event.getHitBullet());
        });
    }

    @Override
    public final void onBulletMissed(BulletMissedEvent event) {
        note(BULLET_MISSED, out -> writeBullet(event.getBullet()));
    }

    @Override
    public final void onHitWall(HitWallEvent event) {
        note(HIT_WALL, out -> {});
    }

    @Override
    public final void onHitRobot(HitRobotEvent event) {
        note(COLLISION, out -> {
            writeIndex(event.getName());
            out.writeDouble(event.getEnergy());
            out.writeBoolean(event.isMyFault());
        });
    }

    @Override
    public final void onRobotDeath(RobotDeathEvent event) {
        note(ENEMY_DIED, out -> writeIndex(event.getName()));
    }

    @Override
    public final void onDeath(DeathEvent event) {
        note(DIED, out -> {});
        last = true;
    }

    @Override
    public final void onRoundEnded(RoundEndedEvent event) {
        note(ROUND_ENDED, out -> {});
        last = true;
    }

    @Override
    public final void onSkippedTurn(SkippedTurnEvent event) {
        note(SKIPPED_TURN, out -> {});
    }

    private void note(int tag, Pipe.Body body) {
        try {
            events.write(tag);
            body.write(events);
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
    }

    private void writeBullet(Bullet bullet) throws IOException {
        writeIndex(bullet.getName());
        Pipe.writeDoubles(events, bullet.getX(), bullet.getY(), bullet.getHeadingRadians(), bullet.getPower());
    }

    private void writeIndex(String name) throws IOException {
        events.writeInt(seat.indexes.get(name));
    }
}
