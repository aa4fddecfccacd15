package robosurf.host;

import java.util.List;
import java.util.regex.Pattern;
import robocode.Event;
import robocode.control.snapshot.IRobotSnapshot;
import robocode.control.snapshot.ITurnSnapshot;

/** Tells the Rust process as much of one battle as it asked for. */
final class Reporter {
    /** The engine prints this on every console. */
    private static final Pattern BANNER = Pattern.compile("^=+\nRound \\d+ of \\d+\n=+\n");

    private final boolean wantsFrames;
    private final boolean wantsEveryFrame;
    private final boolean wantsConsole;
    private Frames frames;

    Reporter(boolean wantsFrames, boolean wantsEveryFrame, boolean wantsConsole) {
        this.wantsFrames = wantsFrames;
        this.wantsEveryFrame = wantsEveryFrame;
        this.wantsConsole = wantsConsole;
    }

    void roster(List<Internals.Peer> peers) {
        Pipe.queue(Pipe.SENTRIES, out -> {
            for (Internals.Peer peer : peers) {
                out.writeBoolean(peer.isSentry);
            }
        });
    }

    void startRound(Internals internals) {
        frames = new Frames(internals);
    }

    void frame(ITurnSnapshot turn, boolean[] ordered, List<List<Event>> events, boolean decided) {
        if (wantsFrames && (wantsEveryFrame || turn.getTurn() == 0 || decided || frames.hasNewOrEndedBullet(turn))) {
            frames.queue(turn, ordered, events, decided);
        }
    }

    void console(ITurnSnapshot turn, int robot, String printed) {
        String text = wantsConsole ? BANNER.matcher(printed).replaceFirst("") : "";
        if (!text.isEmpty()) {
            Pipe.queue(Pipe.CONSOLE, out -> {
                out.writeInt(robot);
                out.writeInt(turn.getRound());
                out.writeInt(turn.getTurn());
                Pipe.writeText(out, text);
            });
        }
    }

    void roundEnded(ITurnSnapshot turn, List<Faults> faults) {
        Pipe.send(Pipe.ROUND_ENDED, out -> {
            out.writeInt(turn.getRound());
            out.writeInt(turn.getTurn());
            for (IRobotSnapshot robot : turn.getRobots()) {
                Frames.writeScore(out, robot, true);
                Faults own = faults.get(robot.getRobotIndex());
                out.writeInt(own.turnsInRound());
                out.writeInt(own.skippedInRound());
            }
        });
    }

    void faults(List<Faults> faults) {
        Pipe.queue(Pipe.FAULTS, out -> {
            for (Faults own : faults) {
                own.write(out);
            }
        });
    }
}
