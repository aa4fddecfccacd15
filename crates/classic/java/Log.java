package robosurf.host;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.BattleErrorEvent;
import robocode.control.events.BattleFinishedEvent;
import robocode.control.events.BattleMessageEvent;

/** Picks trouble out of the engine's log. During a battle it goes out as warnings, each once. */
final class Log extends BattleAdaptor {
    private static final int MAX_WARNINGS = 100;

    /** What the engine says, in ordinary messages, of a robot that it punishes. */
    private static final List<String> PUNISHMENTS = List.of(
            ": Exception: ", ": Throwable: ", "Robot disabled", "skipped too many", "cannot be stopped", "banned");

    private final Set<String> errors = new LinkedHashSet<>();
    private final Set<String> warnings = new HashSet<>();
    private boolean playing;

    synchronized void battleStarted() {
        playing = true;
        warnings.clear();
    }

    /** The errors since the last call. */
    synchronized String takeErrors() {
        String all = String.join("; ", errors);
        errors.clear();
        return all;
    }

    @Override
    public synchronized void onBattleFinished(BattleFinishedEvent event) {
        playing = false;
    }

    @Override
    public synchronized void onBattleError(BattleErrorEvent event) {
        String error = String.join(" ", event.getError().lines().limit(2).toArray(String[]::new));
        if (errors.size() < MAX_WARNINGS) {
            errors.add(error);
        }
        warn(error);
    }

    @Override
    public synchronized void onBattleMessage(BattleMessageEvent event) {
        for (String line : event.getMessage().split("\n")) {
            if (PUNISHMENTS.stream().anyMatch(line::contains)) {
                warn(line.replaceFirst("^(Round \\d+ initializing)?\\.*", ""));
            }
        }
    }

    private void warn(String warning) {
        if (playing && warnings.size() < MAX_WARNINGS && warnings.add(warning)) {
            Pipe.send(Pipe.WARNING, warning);
        }
    }
}
