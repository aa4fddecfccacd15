//! Our own tank and bullets on the present tick, which decide the shadows and how near each wave is.

use robosurf_physics::Point;
use robosurf_track::Record;
use robosurf_waves::{Trajectory, Wave};

#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook<'a> {
    pub tick: u32,
    pub position: Point,
    /// Our bullets in flight, and those that have just ended.
    bullets: &'a [Trajectory],
    /// The bullet that we fire on this tick, if that is known yet.
    pub firing: Option<Trajectory>,
    /// Whether we fired on the tick before.
    pub just_fired: bool,
    /// Whether a bullet of ours hit something in this tick, and so casts no more shadows.
    pub bullet_ended: bool,
}

impl<'a> Outlook<'a> {
    /// Without `shadows` it knows none of our bullets. None if our own tank is not in the record.
    pub fn new(record: &'a Record, firing: Option<Trajectory>, shadows: bool) -> Option<Self> {
        Some(Self {
            tick: record.tick(),
            position: record.my_track().latest()?.tank.position,
            bullets: if shadows { record.bullets() } else { &[] },
            firing: firing.filter(|_| shadows),
            just_fired: shadows && record.just_fired().is_some(),
            bullet_ended: shadows && record.our_spent_bullets().next().is_some(),
        })
    }

    pub fn all_bullets(&self) -> impl Iterator<Item = &Trajectory> {
        self.bullets.iter().chain(&self.firing)
    }

    pub fn ticks_until(&self, wave: &Wave) -> f64 {
        wave.ticks_to(self.position, self.tick)
    }
}
