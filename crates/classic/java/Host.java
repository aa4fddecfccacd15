package robosurf.host;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import net.sf.robocode.io.RobocodeProperties;
import net.sf.robocode.security.HiddenAccess;
import robocode.control.BattleSpecification;
import robocode.control.BattlefieldSpecification;
import robocode.control.RandomFactory;
import robocode.control.RobocodeEngine;
import robocode.control.RobotSpecification;

/** Embeds Robocode, and loads robots and plays battles as the Rust process asks. */
final class Host {
    private static final long PULSE_NANOS = 200_000_000;

    /** In place of the number of a robot's team. */
    private static final int NO_TEAM = -1;

    private static volatile Home home;

    /** Set by every tick, and cleared by the pulse that reports it. */
    static volatile boolean progressed;

    private final RobocodeEngine engine;
    private final Log log = new Log();
    private final List<RobotSpecification> roster = new ArrayList<>();

    private Host(long cpuConstant) throws IOException, ReflectiveOperationException {
        home.configure(cpuConstant);
        // Java searches the class path for time zones on first use, and the sandbox would ban the robot that asked.
        ZonedDateTime.now();
        engine = new RobocodeEngine(home.root);
        engine.addBattleListener(log);
        // An engine that could not install its sandbox only logs that, and fails here.
        engine.getLocalRepository("");
    }

    /** Serves requests until the pipe closes. The one argument is the CPU constant. */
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
            new Host(Long.parseLong(arguments[0])).serve();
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

    private void serve() throws IOException, InterruptedException, ReflectiveOperationException {
        long cpuConstant = Internals.cpuConstant();
        Pipe.send(Pipe.READY, out -> {
            out.writeBoolean(isSandboxed());
            out.writeLong(cpuConstant);
        });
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

    /** Java 24 has no security manager. Since 1.11.2, Robocode also checks each class as it loads it. */
    @SuppressWarnings("removal")
    private static boolean isSandboxed() {
        String verifier = "net/sf/robocode/host/security/RobotClassVerifier.class";
        boolean hasOne = System.getSecurityManager() != null || ClassLoader.getSystemResource(verifier) != null;
        return hasOne && RobocodeProperties.isSecurityOn();
    }

    /** Makes a roster, and tells of each robot where its data goes. */
    private void load() throws IOException, ReflectiveOperationException {
        List<String[]> wanted = new ArrayList<>();
        for (int robots = Pipe.IN.readInt(); robots > 0; robots--) {
            wanted.add(new String[] {Pipe.readText(), Pipe.readText()});
        }
        roster.clear();
        log.forgetErrors();
        for (String[] jarAndClass : wanted) {
            // Each place needs a specification of its own: older engines know a robot's place by that object.
            RobotSpecification robot = find(home.classPath(jarAndClass[0]), jarAndClass[1]);
            roster.add(robot);
            Pipe.send(Pipe.LOADED, Internals.dataFolder(robot).getPath());
        }
    }

    /** Goes by its address, since other jars may hold a robot of the same name. */
    private RobotSpecification find(String classPath, String className) throws IOException, ReflectiveOperationException {
        RobotSpecification[] found;
        try {
            found = engine.getLocalRepository(classPath + className.replace('.', '/'));
        } catch (RuntimeException | LinkageError damage) {
            throw new IllegalArgumentException(damage.toString(), damage);
        }
        if (found.length > 0) {
            return found[0];
        }
        // The log has only the outermost error, which does not say why the sandbox refused a class.
        String logged = log.errors();
        Throwable cause = Internals.loadingFailure(URI.create(classPath).toURL(), className);
        throw new IllegalArgumentException(cause == null ? logged : log.withReasons(cause));
    }

    private void play() throws IOException, InterruptedException {
        int width = Pipe.IN.readInt();
        int height = Pipe.IN.readInt();
        int rounds = Pipe.IN.readInt();
        int inactivity = Pipe.IN.readInt();
        double cooling = Pipe.IN.readDouble();
        long seed = Pipe.IN.readLong();
        long turnNanos = Pipe.IN.readLong();
        boolean hidesNames = Pipe.IN.readBoolean();
        boolean frames = Pipe.IN.readBoolean();
        boolean everyFrame = Pipe.IN.readBoolean();
        boolean console = Pipe.IN.readBoolean();
        String starts = Pipe.readText();
        BotLink[] links = new BotLink[roster.size()];
        for (int index = 0; index < links.length; index++) {
            links[index] = Pipe.IN.readBoolean() ? new BotLink(index) : null;
            int team = Pipe.IN.readInt();
            if (team != NO_TEAM) {
                // Robots with equal team names make a team. The engine cuts off the last six characters.
                HiddenAccess.setTeamName(roster.get(index), String.format("team[%4d]", team));
            }
        }

        BattlefieldSpecification field = new BattlefieldSpecification(width, height);
        RobotSpecification[] robots = roster.toArray(new RobotSpecification[0]);
        BattleSpecification battle = new BattleSpecification(rounds, inactivity, cooling, hidesNames, field, robots);
        Referee referee = new Referee(links, turnNanos, new Reporter(frames, everyFrame, console), log);
        RandomFactory.getRandom().setSeed(seed);
        engine.addBattleListener(referee);
        try {
            engine.runBattle(battle, starts, true);
            referee.finish();
        } finally {
            engine.removeBattleListener(referee);
        }
    }
}
