//! Surfs the shots of a fixed gun with linear aim, with no engine: one tank, its waves, and a path search.

use robosurf_aim::SimpleGun;
use robosurf_physics::{Bullet, Field, Heading, Point, Rules, Tank};
use robosurf_predict::Predictor;
use robosurf_surf::{
    Budget, Distancing, Error, PathSearch, PlaceCost, ThreatSettings, Threats, VisitCounts,
};
use robosurf_track::{Record, Side, Situation, SpentBullet};
use robosurf_waves::{Shot, Waves};

const RULES: Rules = Rules::Classic;
const FIELD: Field = Field::DUEL;
const ME: usize = 0;
const ENEMY: usize = 1;
const POWER: f64 = 2.0;

fn main() -> Result<(), Error> {
    let enemy = Point::new(100.0, 300.0);
    let mut me = Tank::new(Point::new(550.0, 300.0), Heading::NORTH, 0.0);
    let mut record = Record::new(RULES, FIELD, 0.1, [Side::Us, Side::Enemy]);
    let predictor = Predictor::new(RULES, FIELD);
    let model = VisitCounts::new(1.5, 0.9)?;
    let mut threats = Threats::new(RULES, FIELD, 0.1, ThreatSettings::default(), model);
    let mut search = PathSearch::new(predictor, 1);
    let places = PlaceCost::new(FIELD, Distancing::default(), enemy).under_fire(POWER);

    // The true bullets, which the surfer sees only when they hit.
    let mut bullets = Waves::new(RULES);
    let mut shots = 0;
    let mut hits = 0;
    let mut last_change = 0;
    for tick in 0..1500 {
        record.start_tick(0, tick);
        record.saw_tank(ME, me, 100.0);
        record.saw_tank(ENEMY, Tank::new(enemy, Heading::NORTH, 0.0), 100.0);
        if tick % 15 == 0 {
            let situation = Situation::new(
                FIELD,
                enemy,
                record.my_track().latest().expect("it was just seen"),
            );
            let wave = situation.wave_at(enemy, tick, POWER);
            let factor = SimpleGun::Linear.guess_factor(FIELD, &situation, &wave);
            bullets.launch(ENEMY, wave, wave.offset(factor));
            record.saw_shot(Shot::new(ENEMY, tick, enemy, POWER));
            shots += 1;
        }
        bullets.advance(tick, me.position, |flight| {
            if flight
                .visit
                .is_some_and(|visit| visit.contains(flight.data))
            {
                let bullet = Bullet::new(me.position, flight.wave.bearing() + flight.data, POWER);
                record.saw_bullet(SpentBullet {
                    shooter: ENEMY,
                    target: ME,
                    bullet,
                    hit: true,
                });
                hits += 1;
            }
        });

        threats.observe(&record);
        if threats.update(&record, None) {
            last_change = tick;
        }
        let budget = Budget::for_tick(64, tick - last_change);
        let orbit = search.run(me, tick, threats.list(), &places, budget);
        me = RULES.step(FIELD, me, predictor.drive(me, &orbit)).tank;
    }
    println!("hit by {hits} of {shots} shots");
    Ok(())
}
