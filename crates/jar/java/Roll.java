package robosurf;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each robot its id, which lasts for the battle. Our team comes first, and then the opponents as they are met.
 *
 * <p>Teammates must agree on the ids, or their messages would be about the wrong tanks. So one of them, the caller,
 * gives out all ids and broadcasts the roll. The others ask it about each new name, and have the answer two ticks later.
 */
final class Roll {
    final int members;
    final int me;

    private final int bots;
    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> ids = new HashMap<>();
    /** The names to ask the caller about. */
    private final List<String> questions = new ArrayList<>();

    private boolean isBroadcastDue;

    /** Robocode lists the teammates in their order, but does not say where we stand among them unless we lead. */
    Roll(String own, String[] teammates, boolean isLeader, int bots) {
        this.bots = bots;
        List<String> team = new ArrayList<>();
        for (int mate = 0; teammates != null && mate < teammates.length; mate++) {
            team.add(teammates[mate]);
        }
        team.add(isLeader ? 0 : team.size(), own);
        // Any order will do after the leader, as long as it is the same for all.
        team.subList(1, team.size()).sort(null);
        for (String member : team) {
            add(member);
        }
        members = team.size();
        me = ids.get(own);
    }

    /** Every robot that has an id, in order. */
    List<String> names() {
        return names;
    }

    /** The id of that robot, or {@link Relay#NO_ID} until the caller has given it one. */
    int idOf(String name, Pilot pilot) {
        if (!ids.containsKey(name)) {
            if (names.size() == bots) {
                // With names hidden, some versions of Robocode give one robot two.
                ids.put(name, bots - 1);
            } else if (isCaller(pilot)) {
                add(name);
                isBroadcastDue = true;
            } else if (!questions.contains(name)) {
                questions.add(name);
            }
        }
        return ids.getOrDefault(name, Relay.NO_ID);
    }

    /** A member that died early may have missed a part of the roll, and may be the caller again. */
    void startRound() {
        isBroadcastDue = true;
    }

    /** Takes a teammate's question or roll. */
    void hear(Serializable message, Pilot pilot) {
        if (message instanceof String && isCaller(pilot)) {
            idOf((String) message, pilot);
            isBroadcastDue = true;
        } else if (message instanceof String[]) {
            String[] roll = (String[]) message;
            while (names.size() < Math.min(roll.length, bots)) {
                add(roll[names.size()]);
            }
        }
    }

    /** Sends this tick's questions and roll. */
    void speak(Pilot pilot) {
        for (String name : questions) {
            pilot.broadcast(name);
        }
        questions.clear();
        if (isBroadcastDue && members > 1) {
            pilot.broadcast(names.toArray(new String[0]));
        }
        isBroadcastDue = false;
    }

    /** The caller is the first living member that is a copy of this robot. */
    private boolean isCaller(Pilot pilot) {
        for (int id = 0; id < me; id++) {
            if (plain(names.get(id)).equals(plain(names.get(me))) && pilot.lives(names.get(id))) {
                return false;
            }
        }
        return true;
    }

    private void add(String name) {
        ids.put(name, names.size());
        names.add(name);
    }

    /** A robot's class and version, without the marks of a copy or of loose classes. */
    static String plain(String name) {
        int end = name.endsWith(")") ? name.lastIndexOf(" (") : -1;
        String full = end < 0 ? name : name.substring(0, end);
        return full.endsWith("*") ? full.substring(0, full.length() - 1) : full;
    }
}
