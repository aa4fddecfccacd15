use robosurf::api::{Blueprint, BotId, Canvas};
use robosurf::memory::Remembering;
use robosurf::movements::TrueSurfer;
use robosurf::physics::{Heading, Tank};
use robosurf::{Aim, Assembly, Gun, OldestSeen, World};
use serde::{Deserialize, Serialize};

/// What is kept of one opponent.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Record {
    scans: u32,
    still: u32,
}

/// Fires head-on, and at full power if the opponent mostly stands still.
struct Opportunist(Vec<Record>);

impl Gun for Opportunist {
    fn aim(&mut self, world: &World, next: Tank, canvas: &mut Canvas) -> Aim {
        let Some(enemy) = world.closest() else { return Aim::default() };
        let (record, target) = (&mut self.0[enemy.id], enemy.latest.tank);
        if world.scanned().contains(&enemy.id) {
            record.scans += 1;
            record.still += u32::from(target.velocity == 0.0);
        }
        if world.tick() == 30 {
            canvas.log(format_args!("{:?} stood still in {} of {}", world.name(enemy.id), record.still, record.scans));
        }
        let power = if record.still > record.scans / 2 { 3.0 } else { 1.0 };
        Aim::new(Heading::between(next.position, target.position) - world.me().turret.gun, Some(power))
    }
}

pub fn blueprint() -> Blueprint {
    Blueprint::tunable("opportunist", "Remembers who stands still", |briefing, surfing| {
        let gun = Opportunist(vec![Record::default(); briefing.bots]);
        let bot = Assembly::new(briefing, OldestSeen::default(), TrueSurfer::new(briefing, surfing), gun);
        Remembering::new(
            bot,
            1,
            |bot, enemy: BotId, record: &Record| bot.parts_mut().1.0[enemy] = *record,
            |bot, enemy| Some(bot.parts().1.0[enemy]),
        )
    })
}
