use robosurf::Situation;
use robosurf::aim::Aiming;
use robosurf::stats::{Crowd, Profile, Segmentation, Smoothing};
use robosurf::surf::DangerModel;

const SMOOTHING: Smoothing = Smoothing::InverseSquare(0.1);

/// Where we have been hit.
#[derive(Clone, Debug)]
pub struct Hits(Crowd<Situation>);

impl Default for Hits {
    fn default() -> Self {
        let by_speed = Segmentation::<Situation>::new().slice(|it| it.lateral_speed, &[1.0, 4.0, 7.0]);
        let mut hits = Crowd::new(47, SMOOTHING).unwrap();
        hits.add_buffer(Segmentation::new(), 2.0, 1.0).unwrap();
        hits.add_buffer(by_speed, 2.0, 4.0).unwrap();
        Self(hits)
    }
}

impl DangerModel for Hits {
    type Guess = Profile;

    fn guess(&mut self, aiming: &Aiming) -> Profile {
        let mut danger = self.0.histogram();
        self.0.merge(&aiming.situation, 1.0, &mut danger).unwrap();
        danger.visit(0.0, 0.05, SMOOTHING).unwrap();
        danger.normalize();
        let mut profile = Profile::from(&danger);
        profile.blur(0.02);
        profile
    }

    fn profile(&self, guess: &Profile, _skill: f64) -> Profile {
        guess.clone()
    }

    fn saw_bullet(&mut self, _: &Profile, aiming: &Aiming, factor: f64) {
        self.0.learn(&aiming.situation, factor, 1.0).unwrap();
    }
}
