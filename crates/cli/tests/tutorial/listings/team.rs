use robosurf::api::{Blueprint, Bot, BotId, Canvas, Command, Event, Observation, Outbox};
use robosurf::physics::{Heading, Point};

/// Stands still, and fires at the opponent with the lowest id that its team has found.
#[derive(Default)]
struct Member {
    target: Option<(BotId, Point)>,
    /// What its own radar has just seen, as text.
    news: Option<String>,
}

fn read(bytes: &[u8]) -> Option<(BotId, Point)> {
    let mut words = str::from_utf8(bytes).ok()?.split(' ');
    let id = words.next()?.parse().ok()?;
    Some((id, Point::new(words.next()?.parse().ok()?, words.next()?.parse().ok()?)))
}

impl Bot for Member {
    fn tick(&mut self, seen: &Observation, _: &mut Canvas) -> Command {
        let scanned = seen.scans.iter().map(|scan| (scan.id, scan.tank.position)).min_by_key(|it| it.0);
        self.news = scanned.map(|(id, place)| format!("{id} {:.0} {:.0}", place.x, place.y));
        for sighting in seen.messages.iter().filter_map(|message| read(&message.bytes)).chain(scanned) {
            if self.target.is_none_or(|(id, _)| sighting.0 <= id) {
                self.target = Some(sighting);
            }
        }
        self.target.take_if(|(id, _)| seen.events.contains(&Event::EnemyDied(*id)));

        let search = Command::default().turning_radar(f64::INFINITY);
        let Some((_, place)) = self.target else { return search };
        let turn = Heading::between(seen.me.tank.position, place) - seen.me.turret.gun;
        search.turning_gun(turn).firing((turn.abs() < 0.05).then_some(2.0))
    }

    fn tell_team(&mut self, outbox: &mut Outbox) {
        if let Some(news) = self.news.take() {
            outbox.broadcast(news).expect("one short message always fits");
        }
    }
}

pub fn blueprints() -> [Blueprint; 2] {
    [
        Blueprint::new("scout", "Tells its team where to fire", |_| Member::default()),
        Blueprint::new("gunner", "Fires where it is told to", |_| Member::default()).droid(),
    ]
}
