package robosurf;

import robosurf.host.Puppet;

/** The robot that Robocode loads for each Rust bot, with a class loader of its own. */
public class Proxy extends Puppet {}
