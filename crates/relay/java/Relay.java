package robosurf;

import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import robocode.Bullet;
import robocode.BulletHitBulletEvent;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;
import robocode.DeathEvent;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.MessageEvent;
import robocode.RobotDeathEvent;
import robocode.RoundEndedEvent;
import robocode.ScannedRobotEvent;
import robocode.SkippedTurnEvent;
import robocode.TeamRobot;

/**
 * A robot with no strategy: each tick it tells a Rust bot what it sees, and does as it is told.
 *
 * <p>It has no lambdas and joins no strings, since a cold JVM needs several turns' time to link either.
 */
public abstract class Relay extends TeamRobot {
    /** The size of the orders: whether to forfeit, then five numbers. */
    public static final int ORDERS_BYTES = 1 + 5 * Double.BYTES;

    private static final byte SCAN = 1, HIT_BY_BULLET = 2, BULLET_HIT = 3, BULLET_HIT_BULLET = 4, BULLET_MISSED = 5,
            HIT_WALL = 6, COLLISION = 7, ENEMY_DIED = 8, DIED = 9, ROUND_ENDED = 10, SKIPPED_TURN = 11,
            TEAMMATE_SCAN = 12, TEAMMATE_DIED = 13, TEAMMATES_LEFT = 14, MESSAGE = 15;

    /** From {@link #idOf}, for a robot that has no id yet. The bot is not told of its events. */
    protected static final int NO_ID = -1;
    /** In place of a message's receiver. */
    private static final int EVERYONE = -1;
    /** A teammate that was talking and has been silent for longer may have died while we skipped a turn. */
    private static final int SILENT_TICKS = 2;

    /** An observation starts with the round, the tick, the enemies left and our own state. The events follow. */
    private static final int HEADER_BYTES = 3 * Integer.BYTES + 8 * Double.BYTES;
    /** The longest event is a tag and two bullets. */
    private static final int MAX_EVENT_BYTES = 1 + 2 * (Integer.BYTES + 4 * Double.BYTES);

    private final ByteBuffer orders = ByteBuffer.allocate(ORDERS_BYTES);
    private ByteBuffer seen = ByteBuffer.allocate(1024);
    private boolean roundIsOver;
    /** Where the latest event starts, and whether it names a robot that has no id. */
    private int eventStart;

    private boolean eventLacksId;

    private String[] teammates;
    private boolean talksWithAll = true;
    private boolean[] isDead;
    /** The tick of each teammate's latest message, or 0. */
    private long[] lastHeard;
    /** The other robots that would be alive if we had seen every death. */
    private int othersByDeaths;
    /** The deaths that we are known to have missed, and the living opponents that have been scanned since the last. */
    private int unseenDeaths;

    private final Set<String> scannedSince = new HashSet<>();

    /** Robocode makes one for each round. */
    protected Relay() {
        seen.position(HEADER_BYTES);
    }

    /** Runs before the first turn of each round, within the time that Robocode allows for a round's start. */
    protected void prepare() {}

    /** The bot id of the robot that events call by that name, which may be this robot's own. */
    protected abstract int idOf(String name);

    /**
     * Has the bot answer one observation.
     *
     * @param observation holds it in its array, from 0 to its limit
     * @param orders is to be filled with {@link #ORDERS_BYTES} bytes from 0; its position does not matter afterwards
     * @param last whether the round is over for this robot, so that the orders will be ignored
     */
    protected abstract void exchange(ByteBuffer observation, ByteBuffer orders, boolean last);

    /** Takes a teammate's message that is not for the bot, which hears only arrays of bytes. */
    protected void overhear(Serializable message) {}

    /** Whether messages pass between the bot and that teammate. */
    protected boolean talksWith(String teammate) {
        return true;
    }

    /** Whether that teammate is not known to have died in this round. */
    protected final boolean isLiving(String teammate) {
        return !isDead[placeInTeam(teammate)];
    }

    /** Sends the bot's messages with its orders: their count, then for each its receiver, its length and its bytes. */
    protected final void sendAll(ByteBuffer messages) {
        for (int left = messages.getInt(); left > 0; left--) {
            int receiver = messages.getInt();
            byte[] bytes = new byte[messages.getInt()];
            messages.get(bytes);
            send(receiver == EVERYONE ? null : teammateOf(receiver), bytes);
        }
    }

    /** Sends a message to that teammate, or with null to all. */
    protected final void send(String teammate, Serializable message) {
        try {
            if (teammate == null ? talksWithAll : talksWith(teammate)) {
                sendMessage(teammate, message);
            } else if (teammate == null) {
                for (String each : teammates) {
                    send(each, message);
                }
            }
        } catch (IOException tooLong) {
            throw new IllegalStateException(tooLong);
        }
    }

    /** Runs when the round's turns are over, even if Robocode ends them without a last observation. */
    protected void leaveRound() {}

    /** Gives up the round. Robocode drains the energy of a robot that throws. */
    protected void forfeit() {
        throw new IllegalStateException("the bot forfeits this round");
    }

    @Override
    public final void run() {
        setAdjustGunForRobotTurn(true);
        setAdjustRadarForRobotTurn(true);
        setAdjustRadarForGunTurn(true);
        teammates = getTeammates() == null ? new String[0] : getTeammates();
        isDead = new boolean[teammates.length];
        lastHeard = new long[teammates.length];
        othersByDeaths = getOthers();
        for (String teammate : teammates) {
            talksWithAll &= talksWith(teammate);
        }
        prepare();
        try {
            play();
        } finally {
            leaveRound();
        }
    }

    private void play() {
        boolean last;
        do {
            last = roundIsOver;
            ask(last);
            boolean forfeits = orders.get() != 0;
            if (last || forfeits) {
                order(0, 0, 0, 0, Double.NaN);
            } else {
                order(orders.getDouble(), orders.getDouble(), orders.getDouble(), orders.getDouble(), orders.getDouble());
            }
            if (forfeits) {
                last = true;
                forfeit();
            }
            execute();
        } while (!last);
    }

    private void ask(boolean last) {
        endEvent();
        int teammatesLeft = teammatesLeft();
        if (teammatesLeft > 0) {
            begin(TEAMMATES_LEFT);
            seen.putInt(teammatesLeft);
        }
        seen.flip();
        seen.putInt(getRoundNum()).putInt((int) getTime()).putInt(getOthers() - teammatesLeft);
        seen.putDouble(getX()).putDouble(getY()).putDouble(getHeadingRadians()).putDouble(getVelocity());
        seen.putDouble(getGunHeadingRadians()).putDouble(getRadarHeadingRadians());
        seen.putDouble(getEnergy()).putDouble(getGunHeat());
        seen.rewind();
        orders.clear();
        exchange(seen, orders, last);
        orders.clear();
        seen.clear();
        seen.position(HEADER_BYTES);
    }

    /** Robocode counts teammates and opponents together, and a skipped turn loses the news of who died. */
    private int teammatesLeft() {
        int living = 0;
        int silent = 0;
        for (int mate = 0; mate < teammates.length; mate++) {
            if (!isDead[mate]) {
                living++;
                silent += lastHeard[mate] > 0 && getTime() - lastHeard[mate] > SILENT_TICKS ? 1 : 0;
            }
        }
        if (othersByDeaths - getOthers() > unseenDeaths) {
            unseenDeaths = othersByDeaths - getOthers();
            scannedSince.clear();
        }
        // A teammate that never talks cannot be missed, but the opponents on the radar leave no room for it.
        int room = Math.max(getOthers() - scannedSince.size(), 0);
        return Math.min(living - Math.min(unseenDeaths, silent), room);
    }

    /** Its place among the teammates, or -1. */
    private int placeInTeam(String name) {
        int mate = teammates.length - 1;
        while (mate >= 0 && !teammates[mate].equals(name)) {
            mate--;
        }
        return mate;
    }

    private String teammateOf(int id) {
        int mate = 0;
        while (idOf(teammates[mate]) != id) {
            mate++;
        }
        return teammates[mate];
    }

    private void order(double turn, double speed, double gunTurn, double radarTurn, double power) {
        setTurnRightRadians(turn);
        // A disabled robot would otherwise drive back over its braking distance.
        setMaxVelocity(getEnergy() > 0 ? Math.abs(speed) : 0);
        setAhead(Math.copySign(Double.POSITIVE_INFINITY, speed));
        setTurnGunRightRadians(gunTurn);
        setTurnRadarRightRadians(radarTurn);
        if (!Double.isNaN(power)) {
            setFire(power);
        }
    }

    @Override
    public final void onScannedRobot(ScannedRobotEvent event) {
        boolean isOpponent = placeInTeam(event.getName()) < 0;
        if (isOpponent && unseenDeaths > 0) {
            scannedSince.add(event.getName());
        }
        begin(isOpponent ? SCAN : TEAMMATE_SCAN);
        putId(event.getName()).putDouble(event.getBearingRadians()).putDouble(event.getDistance());
        seen.putDouble(event.getHeadingRadians()).putDouble(event.getVelocity()).putDouble(event.getEnergy());
    }

    @Override
    public final void onHitByBullet(HitByBulletEvent event) {
        begin(HIT_BY_BULLET);
        put(event.getBullet());
    }

    @Override
    public final void onBulletHit(BulletHitEvent event) {
        begin(BULLET_HIT);
        put(event.getBullet());
        putId(event.getName()).putDouble(event.getEnergy());
    }

    @Override
    public final void onBulletHitBullet(BulletHitBulletEvent event) {
        begin(BULLET_HIT_BULLET);
        put(event.getBullet());
        put(event.getHitBullet());
    }

    @Override
    public final void onBulletMissed(BulletMissedEvent event) {
        begin(BULLET_MISSED);
        put(event.getBullet());
    }

    @Override
    public final void onHitWall(HitWallEvent event) {
        begin(HIT_WALL);
    }

    @Override
    public final void onHitRobot(HitRobotEvent event) {
        begin(COLLISION);
        putId(event.getName()).putDouble(event.getEnergy()).put((byte) (event.isMyFault() ? 1 : 0));
    }

    @Override
    public final void onRobotDeath(RobotDeathEvent event) {
        int mate = placeInTeam(event.getName());
        if (mate >= 0) {
            isDead[mate] = true;
        }
        othersByDeaths--;
        scannedSince.remove(event.getName());
        begin(mate < 0 ? ENEMY_DIED : TEAMMATE_DIED);
        putId(event.getName());
    }

    @Override
    public final void onMessageReceived(MessageEvent event) {
        int mate = placeInTeam(event.getSender());
        if (mate < 0) {
            // Robocode matches an address by its start, so it can hand us our own message.
            return;
        }
        if (!talksWithAll && !talksWith(event.getSender())) {
            return;
        }
        if (event.getMessage() instanceof byte[]) {
            byte[] bytes = (byte[]) event.getMessage();
            lastHeard[mate] = getTime();
            begin(MESSAGE);
            putId(event.getSender()).putInt(bytes.length);
            makeRoom(bytes.length);
            seen.put(bytes);
        } else {
            overhear(event.getMessage());
        }
    }

    @Override
    public final void onDeath(DeathEvent event) {
        begin(DIED);
        roundIsOver = true;
    }

    @Override
    public final void onRoundEnded(RoundEndedEvent event) {
        begin(ROUND_ENDED);
        roundIsOver = true;
    }

    @Override
    public final void onSkippedTurn(SkippedTurnEvent event) {
        begin(SKIPPED_TURN);
    }

    /** Makes room for an event, and writes its tag. */
    private void begin(byte tag) {
        endEvent();
        makeRoom(MAX_EVENT_BYTES);
        eventStart = seen.position();
        seen.put(tag);
    }

    private void endEvent() {
        if (eventLacksId) {
            seen.position(eventStart);
            eventLacksId = false;
        }
    }

    private void makeRoom(int bytes) {
        if (seen.remaining() < bytes) {
            seen.flip();
            seen = ByteBuffer.allocate(2 * seen.capacity() + bytes).put(seen);
        }
    }

    private ByteBuffer putId(String name) {
        int id = idOf(name);
        eventLacksId |= id == NO_ID;
        return seen.putInt(id);
    }

    private void put(Bullet bullet) {
        putId(bullet.getName()).putDouble(bullet.getX()).putDouble(bullet.getY());
        seen.putDouble(bullet.getHeadingRadians()).putDouble(bullet.getPower());
    }
}
