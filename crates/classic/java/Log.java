package robosurf.host;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.sf.robocode.io.Logger;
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

    /** What the sandbox says of a class that it refuses. */
    private static final String REFUSAL = " not allowed to ";

    private final Set<String> errors = new LinkedHashSet<>();
    private final Set<String> warnings = new HashSet<>();
    private List<Faults> faults = List.of();
    private final StringBuffer heldBack;
    private boolean playing;

    Log() throws ReflectiveOperationException {
        heldBack = Internals.logBuffer();
    }

    synchronized void battleStarted(List<Faults> faults) {
        this.faults = faults;
        playing = true;
        warnings.clear();
    }

    /** The engine holds back what robots' threads log until one of its own threads ends a line. */
    void catchUp() {
        // Logging searches the engine's components, which is too slow to do on every tick.
        if (heldBack.length() > 0) {
            Logger.logMessage("");
        }
    }

    synchronized void forgetErrors() {
        errors.clear();
    }

    /** Describes `failure`, with what else the sandbox has logged against the robot. */
    synchronized String withReasons(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        Stream<String> reasons = errors.stream().filter(error -> error.contains(REFUSAL) && !message.contains(REFUSAL));
        return Stream.concat(Stream.of(failure.toString()), reasons).collect(Collectors.joining("; "));
    }

    synchronized String errors() {
        return String.join("; ", errors);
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
        if (event.getMessage().isEmpty()) {
            return;
        }
        for (String line : event.getMessage().split("\n")) {
            if (PUNISHMENTS.stream().anyMatch(line::contains)) {
                String punishment = line.replaceFirst("^(Round \\d+ initializing)?\\.*", "").strip();
                faults.forEach(own -> own.hear(punishment));
                warn(punishment);
            }
        }
    }

    private void warn(String warning) {
        if (playing && warnings.size() < MAX_WARNINGS && warnings.add(warning)) {
            Pipe.send(Pipe.WARNING, warning);
        }
    }
}
