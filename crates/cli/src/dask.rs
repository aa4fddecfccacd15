//! `--cluster`: what is sent to a Dask worker, and the hidden command that plays its battles.

use anyhow::Result;
use robosurf_api::Engine;
use robosurf_dask::Parcel;
use robosurf_physics::Rules;

use crate::catalogue::Catalogue;
use crate::engines::{Engines, JavaArgs};

pub(crate) const COMMAND: &str = "dask-player";
/// Where Robocode is laid out on a worker.
const ROBOCODE: &str = "robocode";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The name of each Java robot, in the order of the jars that came with them
    #[arg(long)]
    robot: Vec<String>,
    #[command(flatten)]
    java: JavaArgs,
}

/// All that a worker needs to play as this program would.
pub(crate) fn parcel(engines: &Engines) -> Result<Parcel> {
    let mut parcel = Parcel::of_this_program([COMMAND.into()])?;
    parcel.add_variable("ROBOSURF_TURN_MS");
    parcel.add_arguments(engines.flags_for_workers()?);
    let Some(java) = engines.java_needs() else {
        return Ok(parcel);
    };

    parcel.add_folder(format!("{ROBOCODE}/robots"));
    parcel.add_arguments([format!("--robocode={ROBOCODE}")]);
    for jar in java.classic.robocode().jars() {
        parcel.add_file(&format!("{ROBOCODE}/libs"), jar);
    }
    for (place, robot) in java.robots.iter().enumerate() {
        parcel.add_bytes(robot_jar(place), &java.classic.robot_jar(robot)?)?;
        parcel.add_arguments([format!("--robot={robot}")]);
    }
    Ok(parcel)
}

/// Runs on a worker, in the folder that [`parcel`] describes.
pub(crate) fn play(args: Args, catalogue: &Catalogue) -> Result<()> {
    let mut java = args.java;
    for (place, name) in args.robot.iter().enumerate() {
        java.robot_jars
            .push((name.clone(), robot_jar(place).into()));
    }
    let mut engines = Engines::new(catalogue, java, None);
    Ok(robosurf_dask::serve(|| {
        let engine = start(&mut engines, args.robot.first().map(String::as_str));
        let engine = engine.map_err(|error| format!("{error:#}"))?;
        Ok((engine, engines.resolver()))
    })?)
}

/// Loading the robot `trial` proves that this machine can play Java robots.
fn start(engines: &mut Engines, trial: Option<&str>) -> Result<Box<dyn Engine + Send>> {
    let robot = trial.map(|name| engines.entrant(name)).transpose()?;
    // The arena takes its rules from each battle.
    let mut engine = engines.engine(Rules::Classic)?;
    if let Some(robot) = robot {
        engine.resolve(&robot)?;
    }
    Ok(engine)
}

/// The file of the Java robot in that place.
fn robot_jar(place: usize) -> String {
    format!("robot-{place}.jar")
}
