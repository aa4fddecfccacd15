package robosurf.host;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import net.sf.robocode.battle.IBattleManagerBase;
import net.sf.robocode.core.ContainerBase;

/** The few things about the running battle that robocode.control does not offer, reached by reflection. */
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
        final String name;
        final Object classLoader;

        private final Object peer;
        private final Method isSleeping;
        private final Method isRunning;

        Peer(Object peer) throws ReflectiveOperationException {
            this.peer = peer;
            name = (String) call(peer, "getName");
            classLoader = call(read(peer, "robotProxy"), "getRobotClassloader");
            isSleeping = peer.getClass().getMethod("isSleeping");
            isRunning = peer.getClass().getMethod("isRunning");
        }

        /** Whether it has handed in its orders and waits for the next tick. */
        boolean isSleeping() throws ReflectiveOperationException {
            return (Boolean) isSleeping.invoke(peer);
        }

        /** Whether its thread has started and has yet to end. */
        boolean isRunning() throws ReflectiveOperationException {
            return (Boolean) isRunning.invoke(peer);
        }

        /** The engine neither wakes nor waits for a robot that is not running. */
        void setRunning(boolean running) throws ReflectiveOperationException {
            peer.getClass().getMethod("setRunning", boolean.class).invoke(peer, running);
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
