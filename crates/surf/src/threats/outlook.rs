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
    /// The same of our teammates.
    teammates_bullets: &'a [Trajectory],
    /// The bullet that we fire on this tick, if that is known yet.
    pub firing: Option<Trajectory>,
    /// Whether we fired on the tick before.
    pub just_fired: bool,
    /// Whether a teammate did.
    pub teammate_fired: bool,
    /// Whether a bullet of our side hit something in this tick, and so casts no more shadows.
    pub bullet_ended: bool,
}

impl<'a> Outlook<'a> {
    /// Without `shadows` it knows none of our bullets. None if our own tank is not in the record.
    pub fn new(record: &'a Record, firing: Option<Trajectory>, shadows: bool) -> Option<Self> {
        let teammates_bullets = if shadows {
            record.teammates_bullets()
        } else {
            &[]
        };
        let mut ended = (record.our_spent_bullets()).chain(record.teammates_spent_bullets());
        Some(Self {
            teammates_bullets,
            teammate_fired: (teammates_bullets.iter()).any(|it| it.fired() + 1 == record.tick()),
            tick: record.tick(),
            position: record.my_track().latest()?.tank.position,
            bullets: if shadows { record.bullets() } else { &[] },
            firing: firing.filter(|_| shadows),
            just_fired: shadows && record.just_fired().is_some(),
            bullet_ended: shadows && ended.next().is_some(),
        })
    }

    pub fn all_bullets(&self) -> impl Iterator<Item = &Trajectory> {
        let ours = self.bullets.iter().chain(&self.firing);
        ours.chain(self.teammates_bullets)
    }

    /// Says of a tick whether the shadows of the bullets fired at it may differ from the last update's. They may if
    /// those bullets are new, were announced and never fired, or have just ended.
    pub fn changes(&self) -> impl Fn(u32) -> bool {
        let has_ended = |bullet: &&Trajectory| self.bullet_ended && bullet.is_over(self.tick + 1);
        let ended = self.all_bullets().filter(has_ended);
        let ended: Vec<u32> = ended.map(Trajectory::fired).collect();
        move |fired| fired + 1 >= self.tick || ended.contains(&fired)
    }

    pub fn ticks_until(&self, wave: &Wave) -> f64 {
        wave.ticks_to(self.position, self.tick)
    }
}
