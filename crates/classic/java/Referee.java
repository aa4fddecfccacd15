package robosurf.host;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import robocode.Event;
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
    /** In place of a turn's time: the engine keeps time by its CPU constant, and nobody gets more. */
    private static final long STOCK_TIME = 0;

    /** With names hidden, a robot goes by this and its place. */
    private static final String HIDDEN_NAME = "#";

    private static final long POLL_NANOS = 100_000;
    private static final long MAX_WAIT_NANOS = 10_000_000_000L;
    private static final long MIN_WAIT_FOR_DEAD_NANOS = 1_000_000_000;
    /** After more skipped turns in a row, the engine removes a robot as soon as it wakes. */
    private static final int MAX_SKIPPED = 30;

    private final long turnNanos;
    private final Reporter reporter;
    private final Log log;
    /** Null for Java robots. */
    private final BotLink[] links;
    private final List<Faults> faults = new ArrayList<>();
    /** Whether each robot has new orders for the next tick. */
    private final boolean[] ordered;
    /** The turns that each Java robot has skipped in a row. */
    private final int[] stalled;
    /** Who was alive after the previous tick. */
    private final boolean[] alive;

    private volatile Thread battleThread;
    private Internals internals;

    private interface Step {
        void run() throws ReflectiveOperationException;
    }

    Referee(BotLink[] links, long turnNanos, Reporter reporter, Log log) {
        this.links = links;
        this.turnNanos = turnNanos;
        this.reporter = reporter;
        this.log = log;
        ordered = new boolean[links.length];
        stalled = new int[links.length];
        alive = new boolean[links.length];
    }

    /** The engine calls a battle over before it closes the jars, which the next battle may be reading by then. */
    void finish() throws InterruptedException {
        battleThread.join();
        reporter.faults(faults);
    }

    @Override
    public void onBattleStarted(BattleStartedEvent event) {
        battleThread = Thread.currentThread();
        orFail(this::connectBots);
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
        for (BotLink link : links) {
            if (link != null) {
                link.reset();
            }
        }
        // Nothing that was logged in this round may count in the next.
        log.catchUp();
        faults.forEach(Faults::endRound);
        Arrays.fill(stalled, 0);
    }

    @Override
    public void onBattleFinished(BattleFinishedEvent event) {
        if (event.isAborted()) {
            Host.fail(new IllegalStateException("the battle was aborted: " + log.errors()));
        }
    }

    private void connectBots() throws ReflectiveOperationException {
        internals = new Internals();
        if (turnNanos != STOCK_TIME) {
            internals.allow(turnNanos);
        }
        if (internals.peers.size() != links.length) {
            throw new IllegalStateException("a robot was left out: " + log.errors());
        }
        Map<String, Integer> ids = new HashMap<>();
        for (int index = 0; index < links.length; index++) {
            Internals.Peer peer = internals.peers.get(index);
            if (ids.put(peer.name, index) != null) {
                throw new IllegalStateException("two robots go by the name " + peer.name);
            }
            ids.put(HIDDEN_NAME + index, index);
            faults.add(new Faults(peer.name));
            if (links[index] != null) {
                peer.connect(links[index], ids);
            }
        }
        log.battleStarted(faults);
        reporter.roster(internals.peers);
    }

    /** Waits for first orders as long as the engine would, but without missing those that came at once. */
    private void startRound(ITurnSnapshot turn) throws ReflectiveOperationException {
        for (Internals.Peer peer : internals.peers) {
            await(peer::isSleeping, 300 * turnNanos);
        }
        reporter.startRound(internals);
        endTick(turn);
    }

    private void endTick(ITurnSnapshot turn) throws ReflectiveOperationException {
        Host.progressed = true;
        int ticksDecided = internals.ticksDecided();
        IRobotSnapshot[] tanks = turn.getRobots();
        for (IRobotSnapshot tank : tanks) {
            faults.get(tank.getRobotIndex()).setPlaying(tank.getState().isAlive() && ticksDecided == 0);
        }
        log.catchUp();
        List<List<Event>> events = new ArrayList<>();
        for (IRobotSnapshot tank : tanks) {
            int index = tank.getRobotIndex();
            takeOrders(index, tank.getState().isAlive(), tank.getState().isAlive() && ticksDecided == 0);
            String printed = tank.getOutputStreamSnapshot() == null ? "" : tank.getOutputStreamSnapshot();
            Internals.Peer peer = internals.peers.get(index);
            events.add(peer.newEvents());
            faults.get(index).endTick(events.get(index), printed);
            if (links[index] == null) {
                reporter.console(turn, index, printed);
            } else if (ticksDecided > 0 && links[index].finished) {
                // The engine plays on for 150 ticks, and would wake this proxy for nothing in most of them.
                peer.halt();
            }
        }
        if (ticksDecided <= 1) {
            reporter.frame(turn, ordered, events, ticksDecided == 1);
        }
        if (ticksDecided == 1) {
            reporter.roundEnded(turn, faults);
            stopHungRobots();
        }
    }

    /** The round's scores are final. The engine would wait many seconds for each, and then leave it to burn a core. */
    private void stopHungRobots() throws ReflectiveOperationException {
        for (int index = 0; index < stalled.length; index++) {
            if (stalled[index] > MAX_SKIPPED) {
                internals.peers.get(index).stopThread();
                // If it had just come back, it sleeps for good. The engine must not try to wake it again.
                stalled[index] = 0;
            }
        }
    }

    private void takeOrders(int index, boolean lives, boolean playing) throws ReflectiveOperationException {
        Internals.Peer peer = internals.peers.get(index);
        boolean isFarBehind = stalled[index] == MAX_SKIPPED;
        if (!lives && (alive[index] || isFarBehind)) {
            // The engine wakes the dead but does not wait for them. One that is slow to get a core would lose the
            // round's points for skipping turns, or miss the battle's end, when robots save their data.
            await(peer::isAtRest, Math.max(10 * turnNanos, MIN_WAIT_FOR_DEAD_NANOS));
        }
        alive[index] = lives;
        ordered[index] = links[index] != null ? collect(links[index], peer, playing) : checkOn(index, peer);
        if (playing && !ordered[index]) {
            faults.get(index).noteNoOrders();
        } else if (playing && peer.isRunning()) {
            faults.get(index).noteStarted();
        }
    }

    /** Says whether the bot has new orders, and sees them into the engine. */
    private boolean collect(BotLink link, Internals.Peer peer, boolean playing) throws ReflectiveOperationException {
        if (!playing) {
            // However slow the bot, no question of this round may be open when the engine stops the proxy.
            await(() -> link.isReady() || link.finished || !peer.isRunning());
        }
        if (!link.collect()) {
            return false;
        }
        await(peer::isAtRest);
        if (link.forfeits && playing) {
            peer.kill();
        }
        return true;
    }

    /** Says whether the Java robot has new orders, and spares the engine a wait for one that is past saving. */
    private boolean checkOn(int index, Internals.Peer peer) {
        if (peer.isSleeping()) {
            if (stalled[index] > MAX_SKIPPED) {
                peer.setRunning(true);
            }
            stalled[index] = 0;
            return true;
        }
        if (peer.isRunning() && ++stalled[index] > MAX_SKIPPED) {
            peer.setRunning(false);
            faults.get(index).noteStopped();
        }
        return false;
    }

    private static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    private static void await(BooleanSupplier condition, long nanos) {
        long deadline = System.nanoTime() + Math.min(nanos, MAX_WAIT_NANOS);
        await(() -> condition.getAsBoolean() || System.nanoTime() - deadline > 0);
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
