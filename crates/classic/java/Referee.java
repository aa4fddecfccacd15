package robosurf.host;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import robocode.control.RobotSpecification;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.BattleFinishedEvent;
import robocode.control.events.BattleStartedEvent;
import robocode.control.events.RoundEndedEvent;
import robocode.control.events.RoundStartedEvent;
import robocode.control.events.TurnEndedEvent;
import robocode.control.snapshot.IRobotSnapshot;
import robocode.control.snapshot.ITurnSnapshot;

/** Follows one battle from the battle thread, where the clock stands still for as long as it waits. */
final class Referee extends BattleAdaptor {
    private static final String PROXY = "robosurf.Proxy";
    private static final long POLL_NANOS = 100_000;
    private static final long MAX_WAIT_NANOS = 10_000_000_000L;
    /** After more skipped turns in a row, the engine removes a robot as soon as it wakes. */
    private static final int MAX_SKIPPED = 30;

    private final RobotSpecification[] robots;
    private final long turnNanos;
    private final boolean wantsFrames;
    private final Log log;
    /** Null for Java robots. */
    private final Seat[] seats;
    /** Whether each robot has new orders for the next tick. */
    private final boolean[] ordered;
    /** The turns that each robot has skipped in this round. */
    private final int[] skipped;
    /** The turns that each Java robot has skipped in a row. */
    private final int[] stalled;
    /** Who was alive after the previous tick. */
    private final boolean[] alive;

    private volatile Thread battleThread;
    private Internals internals;
    private Frames frames;

    private interface Step {
        void run() throws ReflectiveOperationException;
    }

    private interface Condition {
        boolean holds() throws ReflectiveOperationException;
    }

    Referee(RobotSpecification[] robots, long turnNanos, boolean wantsFrames, Log log) {
        this.robots = robots;
        this.turnNanos = turnNanos;
        this.wantsFrames = wantsFrames;
        this.log = log;
        seats = new Seat[robots.length];
        ordered = new boolean[robots.length];
        skipped = new int[robots.length];
        stalled = new int[robots.length];
        alive = new boolean[robots.length];
    }

    /** The engine calls a battle over before it closes the jars, which the next battle may be reading by then. */
    void awaitCleanup() throws InterruptedException {
        battleThread.join();
        Seat.TAKEN.clear();
    }

    @Override
    public void onBattleStarted(BattleStartedEvent event) {
        battleThread = Thread.currentThread();
        log.battleStarted();
        orFail(this::seatBots);
    }

    @Override
    public void onRoundStarted(RoundStartedEvent event) {
        orFail(() -> startRound(event.getStartSnapshot()));
    }

    @Override
    public void onTurnEnded(TurnEndedEvent event) {
        orFail(() -> endTick(event.getTurnSnapshot()));
    }

    @Override
    public void onRoundEnded(RoundEndedEvent event) {
        for (Seat seat : Seat.TAKEN.values()) {
            seat.reset();
        }
        Arrays.fill(stalled, 0);
    }

    @Override
    public void onBattleFinished(BattleFinishedEvent event) {
        if (event.isAborted()) {
            Host.fail(new IllegalStateException("the battle was aborted: " + log.takeErrors()));
        }
    }

    private void seatBots() throws ReflectiveOperationException {
        internals = new Internals();
        internals.allow(turnNanos);
        if (internals.peers.size() != robots.length) {
            throw new IllegalStateException("a robot was left out: " + log.takeErrors());
        }
        Map<String, Integer> indexes = new HashMap<>();
        for (int index = 0; index < robots.length; index++) {
            Internals.Peer peer = internals.peers.get(index);
            indexes.put(peer.name, index);
            if (robots[index].getClassName().equals(PROXY)) {
                seats[index] = new Seat(index, indexes);
                Seat.TAKEN.put(peer.classLoader, seats[index]);
            }
        }
    }

    /** Waits for first orders as long as the engine would, but without missing those that came at once. */
    private void startRound(ITurnSnapshot turn) throws ReflectiveOperationException {
        for (Internals.Peer peer : internals.peers) {
            await(peer::isSleeping, 300 * turnNanos);
        }
        frames = new Frames(internals);
        endTick(turn);
    }

    private void endTick(ITurnSnapshot turn) throws ReflectiveOperationException {
        Host.progressed = true;
        int ticksDecided = internals.ticksDecided();
        boolean decided = ticksDecided > 0;
        IRobotSnapshot[] tanks = turn.getRobots();
        for (int index = 0; index < seats.length; index++) {
            Internals.Peer peer = internals.peers.get(index);
            boolean lives = tanks[index].getState().isAlive();
            boolean playing = lives && !decided;
            if (alive[index] && !lives) {
                // The engine wakes the dead but does not wait for them. One that is slow to get a core would miss
                // its last events, or be punished for skipping turns and lose the round's points.
                await(() -> peer.isSleeping() || !peer.isRunning(), 10 * turnNanos);
            }
            alive[index] = lives;
            ordered[index] = seats[index] != null ? collect(seats[index], peer, playing) : checkOn(index, peer);
            if (playing && !ordered[index]) {
                skipped[index]++;
            }
        }
        if (wantsFrames && ticksDecided <= 1) {
            frames.queue(turn, ordered, decided);
        }
        if (ticksDecided == 1) {
            reportRound(turn);
        }
    }

    /** Says whether the bot has new orders, and sees them into the engine. */
    private boolean collect(Seat seat, Internals.Peer peer, boolean playing) throws ReflectiveOperationException {
        if (!playing) {
            // However slow the bot, no question of this round may be open when the engine stops the puppet.
            await(() -> seat.isReady() || seat.finished || !peer.isRunning());
        }
        if (!seat.collect()) {
            return false;
        }
        await(() -> peer.isSleeping() || !peer.isRunning());
        if (seat.forfeits && playing) {
            peer.kill();
        }
        return true;
    }

    /** Says whether the Java robot has new orders, and spares the engine a wait for one that is past saving. */
    private boolean checkOn(int index, Internals.Peer peer) throws ReflectiveOperationException {
        if (peer.isSleeping()) {
            if (stalled[index] > MAX_SKIPPED) {
                peer.setRunning(true);
            }
            stalled[index] = 0;
            return true;
        }
        if (peer.isRunning() && ++stalled[index] > MAX_SKIPPED) {
            peer.setRunning(false);
        }
        return false;
    }

    private void reportRound(ITurnSnapshot turn) {
        Pipe.send(Pipe.ROUND_ENDED, out -> {
            out.writeInt(turn.getRound());
            out.writeInt(turn.getTurn());
            for (IRobotSnapshot robot : turn.getRobots()) {
                Frames.writeScore(out, robot.getScoreSnapshot(), true);
                out.writeInt(skipped[robot.getRobotIndex()]);
                skipped[robot.getRobotIndex()] = 0;
            }
        });
    }

    private static void await(Condition condition) throws ReflectiveOperationException {
        while (!condition.holds()) {
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    private static void await(Condition condition, long nanos) throws ReflectiveOperationException {
        long deadline = System.nanoTime() + Math.min(nanos, MAX_WAIT_NANOS);
        await(() -> condition.holds() || System.nanoTime() - deadline > 0);
        Host.progressed = true;
    }

    /** The engine would only log a listener's exception, and play on. */
    private static void orFail(Step step) {
        try {
            step.run();
        } catch (ReflectiveOperationException | RuntimeException | Error failure) {
            Host.fail(failure);
        }
    }
}
