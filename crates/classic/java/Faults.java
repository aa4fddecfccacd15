package robosurf.host;

import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import robocode.Event;

/** What went wrong with one robot in a battle, from the engine's log and the robot's console. */
final class Faults {
    /** What the engine prints on a robot's console when one of its event handlers throws, with the kind of event. */
    private static final Pattern THROWN = Pattern.compile("^SYSTEM: \\S+ occurred on (\\S+)", Pattern.MULTILINE);
    /** What a thread is told once the engine has given it up. */
    private static final String GIVEN_UP = "You cannot take action in this thread";

    /** Many good robots throw now and then. A handler is broken in a round if it throws on more of its events. */
    private static final double TOLERATED_THROW_RATE = 0.25;
    /** With fewer throws from broken handlers in a battle, the rate says little. */
    private static final int MANY_THROWS = 3;
    /** So many skipped turns are a fault in one round, and in a battle if they pass the tolerated rate. */
    private static final int MANY_SKIPS = 30;

    private static final double TOLERATED_SKIP_RATE = 0.01;

    private final String name;

    /** Trouble after a robot's death or the round's decision changes no score. */
    private boolean playing = true;

    private boolean playedLastTick = true;
    private boolean started;
    private boolean banned;
    /** Whether the engine has ever tried to end its thread. The attempt can reach into the next round. */
    private boolean givenUp;

    private boolean skippedManyInARound;
    private int crashes;
    private int stops;
    private long ticks;
    private long skips;
    private long brokenThrows;
    private Round round = new Round();

    private static final class Round {
        boolean crashed;
        boolean stopped;
        int ticks;
        int skips;
        /** Both count by the name of the event's class. */
        final Map<String, Integer> events = new HashMap<>(), thrown = new HashMap<>();
    }

    Faults(String name) {
        this.name = name;
    }

    /** Comes before the tick's log, since a robot that dies is woken, and may fail, in the same tick. */
    synchronized void setPlaying(boolean plays) {
        playedLastTick = playing;
        playing = plays;
    }

    /** Takes in one line of the engine's log, which may be about another robot. */
    synchronized void hear(String line) {
        if (line.startsWith(name + " has caused a security violation") || line.startsWith(name + " could not be started")) {
            banned = true;
        } else if (line.startsWith(name + " has skipped too many turns")) {
            givenUp = true;
            // The engine kills it at once.
            round.stopped |= playedLastTick;
        } else if (line.equals("Robot disabled: " + name)) {
            noteStopped();
        } else if (line.startsWith(name + ": Exception: ") || line.startsWith(name + ": Throwable: ")) {
            if (givenUp && line.contains(GIVEN_UP)) {
                noteStopped();
            } else {
                round.crashed |= playing && !banned && !round.stopped;
            }
        }
    }

    synchronized void noteStarted() {
        started = true;
    }

    synchronized void noteStopped() {
        round.stopped |= playing;
    }

    /** A robot that has crashed or is banned gives no orders either, but not for lack of time. */
    synchronized void noteNoOrders() {
        round.skips += round.crashed || banned ? 0 : 1;
    }

    synchronized int turnsInRound() {
        return round.ticks;
    }

    synchronized int skippedInRound() {
        return round.skips;
    }

    /** Takes in the events that it got in a tick, and what it printed. */
    synchronized void endTick(List<Event> events, String printed) {
        if (!playing) {
            return;
        }
        round.ticks++;
        for (Event event : events) {
            round.events.merge(event.getClass().getName(), 1, Integer::sum);
        }
        if (printed.contains("SYSTEM: ")) {
            for (Matcher thrown = THROWN.matcher(printed); thrown.find(); ) {
                round.thrown.merge(thrown.group(1), 1, Integer::sum);
            }
        }
    }

    synchronized void endRound() {
        crashes += round.crashed ? 1 : 0;
        stops += round.stopped ? 1 : 0;
        if (!round.stopped) {
            ticks += round.ticks;
            skips += round.skips;
            skippedManyInARound |= round.skips >= MANY_SKIPS;
        }
        round.thrown.forEach((kind, thrown) -> {
            // Status and custom events arise in the robot's own thread, on any tick.
            int events = round.events.getOrDefault(kind, round.ticks);
            brokenThrows += thrown > TOLERATED_THROW_RATE * events ? thrown : 0;
        });
        round = new Round();
        playing = true;
    }

    synchronized void write(DataOutputStream out) throws IOException {
        out.writeBoolean(!started);
        out.writeBoolean(banned);
        out.writeInt(crashes);
        out.writeInt(stops);
        out.writeBoolean(brokenThrows >= MANY_THROWS);
        out.writeBoolean(skippedManyInARound || skips >= MANY_SKIPS && skips > TOLERATED_SKIP_RATE * ticks);
    }
}
