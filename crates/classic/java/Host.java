package robosurf.host;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import net.sf.robocode.security.HiddenAccess;
import robocode.control.BattleSpecification;
import robocode.control.BattlefieldSpecification;
import robocode.control.RandomFactory;
import robocode.control.RobocodeEngine;
import robocode.control.RobotSpecification;

/** Embeds Robocode, and loads robots and plays battles as the Rust process asks. */
public final class Host {
    private static final long PULSE_NANOS = 200_000_000;

    private static volatile Home home;

    /** Set by every tick, and cleared by the pulse that reports it. */
    static volatile boolean progressed;

    private final RobocodeEngine engine;
    private final Log log = new Log();
    private final List<RobotSpecification> roster = new ArrayList<>();

    private Host() throws IOException {
        home.furnish();
        // Java searches the class path for time zones on first use, and the sandbox would ban the robot that asked.
        ZonedDateTime.now();
        engine = new RobocodeEngine(home.root);
        engine.addBattleListener(log);
        // An engine that could not install its sandbox only logs that, and fails here.
        engine.getLocalRepository("");
    }

    /** Serves requests until the pipe closes. */
    public static void main(String[] arguments) {
        // The real streams belong to the pipe, out of reach of the engine and its robots.
        System.setOut(System.err);
        System.setIn(InputStream.nullInputStream());
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(Host::quit));
            synchronized (Host.class) {
                home = new Home();
            }
            Pipe.send(Pipe.HELLO, home.root.getPath());
            new Thread(Host::pulse).start();
            new Host().serve();
        } catch (Throwable failure) {
            fail(failure);
        }
        quit();
    }

    /** Removes the home and ends the JVM, whatever its robots are doing. */
    static synchronized void quit() {
        if (home != null) {
            home.delete();
        }
        Runtime.getRuntime().halt(0);
    }

    static void fail(Throwable failure) {
        Pipe.send(Pipe.FAILED, failure.toString());
        quit();
    }

    /** Shows the Rust process whether the battle moves, and finds out within a pulse when that process is gone. */
    private static void pulse() {
        while (true) {
            LockSupport.parkNanos(PULSE_NANOS);
            boolean busy = progressed;
            progressed = false;
            Pipe.send(busy ? Pipe.BUSY : Pipe.IDLE);
        }
    }

    @SuppressWarnings("removal")
    private void serve() throws IOException, InterruptedException {
        Pipe.send(Pipe.READY, out -> out.writeBoolean(System.getSecurityManager() != null));
        for (int request = Pipe.IN.read(); request != -1; request = Pipe.IN.read()) {
            try {
                if (request == Pipe.LOAD) {
                    load();
                } else {
                    play();
                }
                Pipe.send(Pipe.DONE);
            } catch (IllegalArgumentException refusal) {
                Pipe.send(Pipe.REFUSED, String.valueOf(refusal.getMessage()));
            }
        }
    }

    private void load() throws IOException {
        home.reset();
        for (int files = Pipe.IN.readInt(); files > 0; files--) {
            home.add(new File(Pipe.readText()));
        }
        List<String> names = new ArrayList<>();
        for (int robots = Pipe.IN.readInt(); robots > 0; robots--) {
            names.add(Pipe.readText());
        }
        roster.clear();
        Map<String, RobotSpecification> found = new HashMap<>();
        for (String name : names) {
            roster.add(found.computeIfAbsent(name, this::robot));
        }
    }

    private RobotSpecification robot(String name) {
        // Robocode wants a star on loose classes, and none on anything else. We take either.
        String other = name.endsWith("*") ? name.substring(0, name.length() - 1) : name + "*";
        RobotSpecification[] found = engine.getLocalRepository(name);
        if (found.length == 0) {
            found = engine.getLocalRepository(other);
        }
        String errors = log.takeErrors();
        if (found.length == 0) {
            throw new IllegalArgumentException("Robocode cannot load the robot `" + name + "`: " + errors);
        }
        if (HiddenAccess.getRobotTeamName(found[0]) != null) {
            throw new IllegalArgumentException("`" + name + "` is a team, and only single robots can play");
        }
        return found[0];
    }

    private void play() throws IOException, InterruptedException {
        int width = Pipe.IN.readInt();
        int height = Pipe.IN.readInt();
        int rounds = Pipe.IN.readInt();
        int inactivity = Pipe.IN.readInt();
        double cooling = Pipe.IN.readDouble();
        long seed = Pipe.IN.readLong();
        long turnNanos = Pipe.IN.readLong();
        boolean frames = Pipe.IN.readBoolean();
        String starts = Pipe.readText();

        BattlefieldSpecification field = new BattlefieldSpecification(width, height);
        RobotSpecification[] robots = roster.toArray(new RobotSpecification[0]);
        BattleSpecification battle = new BattleSpecification(rounds, inactivity, cooling, field, robots);
        Referee referee = new Referee(robots, turnNanos, frames, log);
        RandomFactory.getRandom().setSeed(seed);
        engine.addBattleListener(referee);
        try {
            engine.runBattle(battle, starts, true);
            referee.awaitCleanup();
        } finally {
            engine.removeBattleListener(referee);
        }
    }
}
