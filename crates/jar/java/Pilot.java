package robosurf;

import java.awt.Color;
import java.awt.Graphics2D;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import robocode.BattleEndedEvent;
import robocode.util.Utils;

/** The robot of a jar: a relay to the translated bot. Robocode makes one for each round, so what lasts is static. */
public abstract class Pilot extends Relay {
    /** Robots get their ids in the order in which they are first met. Our own is 0. */
    private static final Map<String, Integer> IDS = new HashMap<>();

    private static Brain brain;
    private static Archive archive;
    private static int bots;

    private final int[] colours;
    private boolean isPainted;
    private boolean hasLeftRound;
    private boolean isBattleOver;

    /** Takes the colours of the body, the gun, the radar, the bullets and the scan's arc, or of the first few. */
    protected Pilot(int... colours) {
        this.colours = colours;
    }

    @Override
    protected final void prepare() {
        if (brain == null) {
            IDS.put(getName(), 0);
            bots = 1 + getOthers() + getNumSentries();
            int width = (int) getBattleFieldWidth();
            int height = (int) getBattleFieldHeight();
            long seed = Utils.getRandom().nextLong();
            brain = new Brain(width, height, getNumRounds(), bots, getGunCoolingRate(), seed);
            brain.addName(null);
            archive = new Archive(getDataDirectory());
            brain.start(out, archive.read(0), archive.read(1));
        }
        if (colours.length > 0) {
            setColors(colour(0), colour(1), colour(2), colour(3), colour(4));
        }
        brain.startRound(out);
    }

    /** Robocode takes null for its own default. */
    private Color colour(int part) {
        return part < colours.length ? new Color(colours[part]) : null;
    }

    @Override
    protected final int idOf(String name) {
        Integer id = IDS.get(name);
        if (id == null) {
            // With names hidden, some versions of Robocode give one robot two.
            id = Math.min(IDS.size(), bots - 1);
            if (id == IDS.size()) {
                brain.addName(plain(name));
            }
            IDS.put(name, id);
        }
        return id;
    }

    /** A robot's class and version, without the marks of a copy or of loose classes. A hidden name is null. */
    private static String plain(String name) {
        if (name.startsWith("#")) {
            return null;
        }
        int end = name.endsWith(")") ? name.lastIndexOf(" (") : -1;
        String full = end < 0 ? name : name.substring(0, end);
        return full.endsWith("*") ? full.substring(0, full.length() - 1) : full;
    }

    @Override
    protected final void leaveRound() {
        hasLeftRound = true;
        saveIfDone();
    }

    @Override
    public final void onBattleEnded(BattleEndedEvent event) {
        isBattleOver = true;
        saveIfDone();
    }

    /** The bot sees its last tick first. The scores are final by then, so a slow disk costs nothing. */
    private void saveIfDone() {
        if (hasLeftRound && isBattleOver) {
            brain.save(archive);
        }
    }

    @Override
    protected final void exchange(ByteBuffer observation, ByteBuffer orders, boolean last) {
        ByteBuffer drawings = brain.tick(observation.array(), observation.limit(), orders.array(), isPainted);
        if (isPainted) {
            Painter.paint(drawings, getGraphics());
        }
        isPainted = false;
    }

    /** Robocode calls this before each turn while Paint is on. The turn itself draws, so that nothing lags. */
    @Override
    public final void onPaint(Graphics2D graphics) {
        isPainted = true;
    }
}
