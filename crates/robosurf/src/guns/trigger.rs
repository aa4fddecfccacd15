//! Aiming on one tick and firing on the next.

use robosurf_api::{Canvas, Colour, Symbol};
use robosurf_physics::Heading;
use robosurf_physics::constants::TANK_RADIUS;
use robosurf_waves::Wave;

use crate::World;

/// The ticks before it can fire at which a gun starts to lead its target. Two swing it to any lead.
pub(super) const LEAD_TICKS: u32 = 2;

/// Fires only a shot that was aimed on the tick before, with the power that it was aimed for, if the gun got there.
/// It holds fire while a teammate is in the way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trigger(Option<Aimed>);

#[derive(Clone, Copy, Debug)]
struct Aimed {
    fires: u32,
    heading: Heading,
    tolerance: f64,
    power: f64,
}

impl Trigger {
    /// The power to fire with on this tick.
    pub fn pull(&mut self, world: &World) -> Option<f64> {
        let aimed = self.0.take()?;
        let me = world.me();
        let can_fire = aimed.fires == world.tick() && me.gun_heat == 0.0 && aimed.power < me.energy;
        let on_target = (me.turret.gun - aimed.heading).abs() < aimed.tolerance;
        (can_fire && on_target && !world.is_teammate_in_the_way(aimed.power)).then_some(aimed.power)
    }

    /// Aims `wave`'s bullet along `heading` at a target that far away, and returns the gun's turn.
    pub fn aim(&mut self, world: &World, wave: &Wave, heading: Heading, distance: f64) -> f64 {
        self.0 = Some(Aimed {
            fires: wave.fired(),
            heading,
            tolerance: TANK_RADIUS / distance,
            power: wave.power(),
        });
        heading - world.me().turret.gun
    }
}

/// The ticks until a gun that is `firing` on this tick, or not, can fire again.
pub(super) fn wait(world: &World, firing: Option<f64>) -> u32 {
    if firing.is_some() {
        u32::MAX
    } else {
        world.ticks_to_fire(world.my_id())
    }
}

/// Draws what a gun makes of each guess factor from -1 to 1, at its target's range, and where it aims.
pub(super) fn draw(
    wave: &Wave,
    distance: f64,
    heat: impl Iterator<Item = f64>,
    aim: Heading,
    canvas: &mut Canvas,
) {
    let sweep = wave.offset(1.0) - wave.offset(-1.0);
    canvas
        .layer("gun")
        .key(
            Symbol::HeatArc("unlikely", "likely"),
            "where the gun expects its target",
        )
        .heat_arc(wave.origin(), distance, wave.heading(-1.0), sweep, heat);
    draw_aim(wave, distance, aim, canvas);
}

/// A gun aims only on the ticks before a shot, so its layer stays on show until the next.
pub(super) fn draw_aim(wave: &Wave, distance: f64, aim: Heading, canvas: &mut Canvas) {
    if canvas.is_on() {
        let end = aim.project(wave.origin(), distance);
        canvas
            .layer("gun")
            .linger()
            .key(Symbol::Line(Colour::YELLOW), "the angle that it chose")
            .line(wave.origin(), end, Colour::YELLOW.faded(0.5));
    }
}
