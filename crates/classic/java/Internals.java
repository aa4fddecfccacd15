package robosurf.host;

import java.io.File;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import net.sf.robocode.battle.IBattleManagerBase;
import net.sf.robocode.core.ContainerBase;
import net.sf.robocode.io.Logger;
import net.sf.robocode.security.HiddenAccess;
import robocode.Event;
import robocode.control.RobotSpecification;

/** The few things about the engine and its running battle that robocode.control does not offer, reached by reflection. */
final class Internals {
    final List<Peer> peers = new ArrayList<>();

    private final Object battle;
    private final Field endTimer;
    private final List<?> bullets;

    Internals() throws ReflectiveOperationException {
        battle = read(ContainerBase.getComponent(IBattleManagerBase.class), "battle");
        endTimer = field(battle.getClass().getSuperclass(), "endTimer");
        bullets = (List<?>) read(battle, "bullets");
        for (Object peer : (List<?>) read(battle, "robots")) {
            peers.add(new Peer(peer));
        }
    }

    /** The nanoseconds that the engine allows for a turn. It measures them now, unless its settings have them. */
    static long cpuConstant() throws ReflectiveOperationException {
        return (Long) call(read(ContainerBase.getComponent(IBattleManagerBase.class), "cpuManager"), "getCpuConstant");
    }

    /** What robots' threads have logged, and the engine has yet to pass on. */
    static StringBuffer logBuffer() throws ReflectiveOperationException {
        return (StringBuffer) field(Logger.class, "logBuffer").get(null);
    }

    /** What first goes wrong when the engine's loader loads that robot, or null. None of the robot's code runs. */
    static Throwable loadingFailure(URL classPath, String className) throws ReflectiveOperationException {
        ClassLoader engine = ContainerBase.getComponent(IBattleManagerBase.class).getClass().getClassLoader();
        Class<?> type = engine.loadClass("net.sf.robocode.host.security.RobotClassLoader");
        Object loader = type.getConstructor(URL.class, String.class).newInstance(classPath, className);
        try {
            type.getMethod("loadRobotMainClass", boolean.class).invoke(loader, true);
            return null;
        } catch (InvocationTargetException failure) {
            Throwable cause = failure;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            return cause;
        }
    }

    /** The folder in which that robot saves its files. */
    static File dataFolder(RobotSpecification robot) throws ReflectiveOperationException {
        Object item = HiddenAccess.getFileSpecification(robot);
        return new File(text(item, "getWritableDirectory"), text(item, "getShortClassName") + ".data");
    }

    /** Looks up one getter alone. Reflection would load the types of all methods, and clash with the engine's loader. */
    private static String text(Object target, String getter) throws ReflectiveOperationException {
        MethodHandle handle = MethodHandles.lookup().bind(target, getter, MethodType.methodType(String.class));
        try {
            return (String) handle.invoke();
        } catch (Throwable failure) {
            throw new InvocationTargetException(failure);
        }
    }

    /** Sets the time for a turn alone. The CPU constant would also lengthen the wait at each round's start. */
    void allow(long nanos) throws ReflectiveOperationException {
        field(battle.getClass(), "millisWait").setLong(battle, nanos / 1_000_000);
        field(battle.getClass(), "nanoWait").setInt(battle, (int) Math.max(1, nanos % 1_000_000));
    }

    /** The ticks that have ended since the round was decided, the deciding one included. */
    int ticksDecided() throws ReflectiveOperationException {
        return endTimer.getInt(battle);
    }

    /** The identity of the snapshot's bullet at that index. Ids repeat when a robot that skips turns fires again. */
    Object bullet(int index) {
        return bullets.get(index);
    }

    /** The engine's side of one robot. */
    static final class Peer {
        private static final int LAST_WITH_THREAD_STOP = 19;

        final String name;
        final boolean isSentry;

        private final Object peer;
        private final AtomicBoolean sleeping;
        private final AtomicBoolean running;
        private final AtomicBoolean halted;
        /** The robot takes the list of its events from here when it wakes, and leaves a new one. */
        private final AtomicReference<?> mailbox;

        private List<?> queue = List.of();
        private int eventsRead;

        Peer(Object peer) throws ReflectiveOperationException {
            this.peer = peer;
            name = (String) call(peer, "getName");
            isSentry = (Boolean) call(peer, "isSentryRobot");
            mailbox = (AtomicReference<?>) read(peer, "events");
            sleeping = (AtomicBoolean) read(peer, "isSleeping");
            running = (AtomicBoolean) read(peer, "isRunning");
            halted = (AtomicBoolean) read(peer, "halt");
        }

        /** Connects this robot, a proxy, to its Rust bot. */
        void connect(BotLink link, Map<String, Integer> ids) throws ReflectiveOperationException {
            ClassLoader loader = (ClassLoader) call(read(peer, "robotProxy"), "getRobotClassloader");
            Class<?> proxy = loader.loadClass("robosurf.Proxy");
            proxy.getField("ids").set(null, ids);
            proxy.getField("bot").set(null, link);
            proxy.getField("leave").set(null, (Runnable) () -> link.finished = true);
        }

        /** The events that the engine has sent it since the last call. */
        List<Event> newEvents() {
            List<Event> events = new ArrayList<>();
            readQueue(events);
            if (mailbox.get() != queue) {
                queue = (List<?>) mailbox.get();
                eventsRead = 0;
                readQueue(events);
            }
            return events;
        }

        private void readQueue(List<Event> events) {
            if (eventsRead < queue.size()) {
                // A copy, since a robot that wakes late clears its queue.
                Object[] all = queue.toArray();
                for (; eventsRead < all.length; eventsRead++) {
                    events.add((Event) all[eventsRead]);
                }
            }
        }

        /** Whether it has handed in its orders and waits for the next tick. */
        boolean isSleeping() {
            return sleeping.get();
        }

        /** Whether its thread has started and has yet to end. */
        boolean isRunning() {
            return running.get();
        }

        /** Whether the battle can go on without waiting for it. */
        boolean isAtRest() {
            return isSleeping() || !isRunning();
        }

        /** The engine neither wakes nor waits for a robot that is not running. */
        void setRunning(boolean runs) {
            running.set(runs);
        }

        /** Ends its thread at its next turn, as the engine does to all shortly before a round ends. */
        void halt() {
            halted.set(true);
        }

        /** Ends its thread wherever it is, if this Java still can. */
        void stopThread() throws ReflectiveOperationException {
            halt();
            Object proxy = read(peer, "robotProxy");
            Class<?> host = proxy.getClass().getClassLoader().loadClass("net.sf.robocode.host.proxies.HostingRobotProxy");
            Object threads = field(host, "robotThreadManager").get(proxy);
            Thread thread = threads == null ? null : (Thread) read(threads, "runThread");
            if (thread != null && Runtime.version().feature() <= LAST_WITH_THREAD_STOP) {
                Thread.class.getMethod("stop").invoke(thread);
            }
        }

        void kill() throws ReflectiveOperationException {
            call(peer, "kill");
        }
    }

    private static Object call(Object target, String name) throws ReflectiveOperationException {
        Method method = target.getClass().getMethod(name);
        method.setAccessible(true);
        return method.invoke(target);
    }

    private static Object read(Object target, String name) throws ReflectiveOperationException {
        return field(target.getClass(), name).get(target);
    }

    private static Field field(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
