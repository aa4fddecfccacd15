use robosurf::api::{Briefing, Canvas, parameters};
use robosurf::physics::Tank;
use robosurf::stats::{Crowd, Segmentation, Smoothing};
use robosurf::waves::Flight;
use robosurf::{Aim, Gun, Lesson, Outgoing, Situation, World};

parameters! {
    pub struct Firing {
        /// The power of every shot.
        power: f64 = 1.9, 0.1..=3.0;
    }
}

pub struct FactorGun {
    settings: Firing,
    outgoing: Outgoing<Situation>,
    visits: Crowd<Situation>,
}

impl FactorGun {
    pub fn new(briefing: &Briefing, settings: Firing) -> Self {
        let segments = Segmentation::<Situation>::new()
            .slice(|it| it.lateral_speed, &[1.0, 4.0, 7.0])
            .slice(|it| it.distance, &[200.0, 400.0])
            .slice(|it| it.room_ahead, &[100.0, 250.0]);
        let mut visits = Crowd::new(31, Smoothing::Parabola(0.15)).unwrap();
        visits.add_buffer(segments, 500.0, 1.0).unwrap();
        Self { settings, outgoing: Outgoing::new(briefing.rules, briefing.bots), visits }
    }
}

impl Gun for FactorGun {
    fn observe(&mut self, world: &World) {
        self.outgoing.launch(world, self.settings.power, |launch| (launch.wave, launch.situation));
        self.outgoing.settle(world, |_, lesson| {
            if let Lesson::Passed(Flight { wave, visit: Some(visit), data, .. }) = lesson {
                self.visits.learn(data, wave.factor(visit.middle()), 1.0).unwrap();
            }
        });
    }

    fn aim(&mut self, world: &World, next: Tank, _: &mut Canvas) -> Aim {
        let power = self.settings.power;
        let Some(enemy) = world.closest() else { return Aim::default() };
        let situation = Situation::new(world.field(), next.position, enemy.latest);
        let mut likely = self.visits.histogram();
        self.visits.merge(&situation, 1.0, &mut likely).unwrap();
        let turn = situation.wave(next.position, power).heading(likely.peak()) - world.me().turret.gun;
        Aim::new(turn, (turn.abs() < 0.1 && world.me().energy > power).then_some(power))
    }
}
