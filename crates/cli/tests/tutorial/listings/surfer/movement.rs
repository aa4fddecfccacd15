use robosurf::api::{Briefing, Canvas, Colour, Symbol, parameters};
use robosurf::physics::{Drive, Point};
use robosurf::predict::{Orbit, Predictor};
use robosurf::stats::{Crowd, Histogram, Segmentation, Smoothing};
use robosurf::waves::Flight;
use robosurf::{Incoming, Lesson, Movement, Situation, World};

parameters! {
    pub struct Surfing {
        /// The range that it tries to hold.
        distance: f64 = 450.0, 50.0..=800.0;
        /// How many hits it remembers in each segment.
        depth: f64 = 2.0, 0.5..=10.0;
    }
}

pub struct Surfer {
    settings: Surfing,
    /// Each wave carries what its shooter saw, and the danger of each guess factor.
    incoming: Incoming<(Situation, Histogram)>,
    hits: Crowd<Situation>,
}

impl Surfer {
    pub fn new(briefing: &Briefing, settings: Surfing) -> Self {
        let by_speed = Segmentation::<Situation>::new().slice(|it| it.lateral_speed, &[1.0, 4.0, 7.0]);
        let mut hits = Crowd::new(47, Smoothing::InverseSquare(0.1)).unwrap();
        hits.add_buffer(Segmentation::new(), settings.depth, 1.0).unwrap();
        hits.add_buffer(by_speed, settings.depth, 4.0).unwrap();
        Self { settings, incoming: Incoming::real(briefing.rules), hits }
    }
}

impl Movement for Surfer {
    fn observe(&mut self, world: &World) {
        self.incoming.launch(world, |launch| {
            let mut danger = self.hits.histogram();
            self.hits.merge(&launch.situation, 1.0, &mut danger).unwrap();
            // Until it is hit, it expects head-on fire.
            danger.visit(0.0, 0.05, Smoothing::InverseSquare(0.1)).unwrap();
            (launch.wave, (launch.situation, danger))
        });
        self.incoming.settle(world, |lesson| {
            if let Lesson::Bullet { flight, heading, .. } = lesson {
                self.hits.learn(&flight.data.0, flight.wave.factor_of(heading), 1.0).unwrap();
            }
        });
    }

    fn drive(&mut self, world: &World, canvas: &mut Canvas) -> Drive {
        let Some(enemy) = world.closest() else { return Drive::default() };
        let (me, now, centre) = (world.me().tank, world.tick(), enemy.latest.tank.position);
        let predictor = Predictor::new(world.rules(), world.field());
        let outwards = (1.0 - (centre - me.position).norm() / self.settings.distance).clamp(-0.7, 0.7);
        let orbit = |speed| Orbit::new(centre, speed).tilted(outwards);

        let arrival = |flight: &Flight<_>| flight.wave.ticks_to(me.position, now);
        let coming = self.incoming.waves().surfable().filter(|flight| arrival(flight) > 1.0);
        let Some(Flight { wave, data: (_, danger), .. }) = coming.min_by(|a, b| arrival(a).total_cmp(&arrival(b)))
        else {
            return predictor.drive(me, &orbit(8.0));
        };
        canvas.layer("waves").key(Symbol::Ring(Colour::BLUE), "an incoming wave");
        canvas.circle(wave.origin(), wave.radius(now), Colour::BLUE);

        // Clockwise, anticlockwise or stop: where does the wave meet each?
        let options = [8.0, -8.0, 0.0].map(|speed| {
            let path = predictor.path(me, orbit(speed)).map(|step| step.tank.position).zip(now + 1..);
            let path = path.take_while(|&(at, tick)| wave.ticks_to(at, tick) > 0.0).map(|(at, _)| at);
            let end: Point = path.last().unwrap_or(me.position);
            canvas.layer("options").key(Symbol::Ring(Colour::YELLOW), "where an option ends");
            canvas.circle(end, 4.0, Colour::YELLOW);
            (danger.at(wave.factor_to(end)), speed)
        });
        let (_, speed) = options.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        predictor.drive(me, &orbit(speed))
    }
}
