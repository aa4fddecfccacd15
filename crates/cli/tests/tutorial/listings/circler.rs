use robosurf::api::{Blueprint, Bot, Canvas, Command, Observation};
use robosurf::physics::constants::TANK_RADIUS;
use robosurf::physics::{Drive, Heading};
use robosurf::{Random, maths};

struct Circler {
    random: Random,
}

impl Bot for Circler {
    fn tick(&mut self, seen: &Observation, _: &mut Canvas) -> Command {
        let command = Command::default().driving(Drive::new(self.random.between(0.03..0.07), 8.0));
        let Some(enemy) = seen.scans.first() else { return command.turning_radar(f64::INFINITY) };
        let (here, there) = (seen.me.tank.position, enemy.tank.position);
        let bearing = Heading::between(here, there);
        let (to_gun, to_radar) = (bearing - seen.me.turret.gun, bearing - seen.me.turret.radar);
        let is_aimed = to_gun.abs() < maths::atan(2.0 * TANK_RADIUS / (there - here).norm());
        // Turning the radar twice as far sweeps it across the enemy on every tick.
        command.turning_radar(2.0 * to_radar).turning_gun(to_gun).firing(is_aimed.then_some(2.0))
    }
}

fn main() -> std::process::ExitCode {
    let circler = Blueprint::new("circler", "Drives in circles and fires head-on", |briefing| Circler {
        random: Random::new(briefing.seed),
    });
    robosurf_cli::main([circler])
}
