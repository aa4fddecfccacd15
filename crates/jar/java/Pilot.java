package robosurf;

import java.awt.Color;
import java.awt.Graphics2D;
import java.io.Serializable;
import java.nio.ByteBuffer;
import robocode.BattleEndedEvent;
import robocode.util.Utils;

/** The robot of a jar: a relay to the translated bot. Robocode makes one for each round, so what lasts is static. */
public abstract class Pilot extends Relay {
    /** Only a team's leader starts with this much energy. */
    private static final double LEADERS_ENERGY = 200;

    private static Brain brain;
    private static Archive archive;
    private static Roll roll;
    private static int namesPassedOn;

    private final int[] colours;
    private boolean isPainted;
    private boolean hasLeftRound;
    private boolean isLastRound;

    /** Takes the colours of the body, the gun, the radar, the bullets and the scan's arc, or of the first few. */
    protected Pilot(int... colours) {
        this.colours = colours;
    }

    @Override
    protected final void prepare() {
        if (brain == null) {
            int bots = 1 + getOthers() + getNumSentries();
            roll = new Roll(getName(), getTeammates(), getEnergy() >= LEADERS_ENERGY, bots);
            int width = (int) getBattleFieldWidth();
            int height = (int) getBattleFieldHeight();
            long seed = Utils.getRandom().nextLong();
            brain = new Brain(width, height, getNumRounds(), bots, getGunCoolingRate(), seed);
            brain.joinTeam(roll.members, roll.me);
            archive = new Archive(getDataDirectory());
            brain.start(out, archive.read(0), archive.read(1));
        }
        if (colours.length > 0) {
            setColors(colour(0), colour(1), colour(2), colour(3), colour(4));
        }
        isLastRound = getRoundNum() == getNumRounds() - 1;
        roll.startRound();
        // The first message is slow to serialize, and there is time for it now.
        roll.speak(this);
        brain.startRound(out);
    }

    /** Robocode takes null for its own default. */
    private Color colour(int part) {
        return part < colours.length ? new Color(colours[part]) : null;
    }

    @Override
    protected final int idOf(String name) {
        return roll.idOf(name, this);
    }

    /** Only its own copies know each robot by the same id. */
    @Override
    protected final boolean talksWith(String teammate) {
        return Roll.plain(teammate).equals(Roll.plain(getName()));
    }

    @Override
    protected final void overhear(Serializable message) {
        roll.hear(message, this);
    }

    final void broadcast(Serializable message) {
        send(null, message);
    }

    final boolean lives(String teammate) {
        return isLiving(teammate);
    }

    /** The bot hears no name of its own team, and no hidden one. */
    private static void passOnNames() {
        for (; namesPassedOn < roll.names().size(); namesPassedOn++) {
            String name = roll.names().get(namesPassedOn);
            brain.addName(namesPassedOn < roll.members || name.startsWith("#") ? null : Roll.plain(name));
        }
    }

    @Override
    protected final void leaveRound() {
        hasLeftRound = true;
        saveIfDone();
    }

    /** The user can stop a battle in any round. */
    @Override
    public final void onBattleEnded(BattleEndedEvent event) {
        isLastRound = true;
        saveIfDone();
    }

    /**
     * Saves after the bot's last tick, when a slow disk costs nothing. It cannot wait for the battle's end: Robocode
     * does not wait for the dead, and on a busy machine they never hear of it.
     */
    private void saveIfDone() {
        // A team's members share one folder.
        if (hasLeftRound && isLastRound && roll.me == 0) {
            brain.save(archive);
        }
    }

    @Override
    protected final void exchange(ByteBuffer observation, ByteBuffer orders, boolean last) {
        passOnNames();
        ByteBuffer rest = brain.tick(observation.array(), observation.limit(), orders.array(), isPainted);
        roll.speak(this);
        sendAll(rest);
        if (isPainted) {
            Painter.paint(rest, getGraphics());
        }
        isPainted = false;
    }

    /** Robocode calls this before each turn while Paint is on. The turn itself draws, so that nothing lags. */
    @Override
    public final void onPaint(Graphics2D graphics) {
        isPainted = true;
    }
}
