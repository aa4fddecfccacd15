use robosurf::Situation;
use robosurf::aim::Aiming;
use robosurf::stats::{Crowd, Profile, Segmentation, Smoothing};
use robosurf::surf::DangerModel;

const SMOOTHING: Smoothing = Smoothing::InverseSquare(0.1);

/// Where we have been hit, and where we have been.
#[derive(Clone, Debug)]
pub struct Hits {
    crowd: Crowd<Situation>,
    flattener: f64,
}

impl Hits {
    /// `flattener` is what a visit counts for, where a hit counts for 1.
    pub fn new(flattener: f64) -> Self {
        let coarse = Segmentation::<Situation>::new().slice(|it| it.lateral_speed, &[1.0, 4.0, 7.0]);
        let by_wall = coarse.clone().slice(|it| it.room_ahead, &[100.0, 250.0]);
        let fine = by_wall.slice(|it| it.target.acceleration, &[-0.5, 0.5]);
        let mut crowd = Crowd::new(47, SMOOTHING).unwrap();
        crowd.add_buffer(Segmentation::new(), 2.0, 1.0).unwrap();
        crowd.add_buffer(coarse, 20.0, 4.0).unwrap();
        crowd.add_buffer(fine, 20.0, 8.0).unwrap();
        Self { crowd, flattener }
    }
}

impl DangerModel for Hits {
    type Guess = Profile;

    fn guess(&mut self, aiming: &Aiming) -> Profile {
        let mut danger = self.crowd.histogram();
        self.crowd.merge(&aiming.situation, 1.0, &mut danger).unwrap();
        danger.visit(0.0, 0.05, SMOOTHING).unwrap();
        danger.normalize();
        let mut profile = Profile::from(&danger);
        profile.blur(0.01);
        profile
    }

    fn profile(&self, guess: &Profile, _skill: f64) -> Profile {
        guess.clone()
    }

    fn saw_bullet(&mut self, _: &Profile, aiming: &Aiming, factor: f64) {
        self.crowd.learn(&aiming.situation, factor, 1.0).unwrap();
    }

    fn visited(&mut self, aiming: &Aiming, factor: f64) {
        if self.flattener > 0.0 {
            self.crowd.learn(&aiming.situation, factor, self.flattener).unwrap();
        }
    }
}
