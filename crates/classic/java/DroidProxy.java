package robosurf;

import robocode.Droid;

/** The robot that Robocode loads for each Rust droid. */
public final class DroidProxy extends Proxy implements Droid {
    /** Robocode makes one for each round. */
    public DroidProxy() {}
}
