use robosurf::api::{Blueprint, Bot, Canvas, Command, Observation};
use robosurf::physics::{Drive, Heading};

struct Circler;

impl Bot for Circler {
    fn tick(&mut self, seen: &Observation, _: &mut Canvas) -> Command {
        let command = Command::default().driving(Drive::new(0.05, 8.0));
        let Some(enemy) = seen.scans.first() else { return command.turning_radar(f64::INFINITY) };
        let bearing = Heading::between(seen.me.tank.position, enemy.tank.position);
        let (to_gun, to_radar) = (bearing - seen.me.turret.gun, bearing - seen.me.turret.radar);
        // Turning the radar twice as far sweeps it across the enemy on every tick.
        command.turning_radar(2.0 * to_radar).turning_gun(to_gun).firing((to_gun.abs() < 0.1).then_some(2.0))
    }
}

fn main() -> std::process::ExitCode {
    robosurf_cli::main([Blueprint::new("circler", "Drives in circles and fires head-on", |_| Circler)])
}
