//! Which team rules one tick of an engine shows at work.

use robosurf_api::{Battle, BotId, BulletState, Event, Frame, Message, Turn};
use robosurf_physics::Sweep;
use robosurf_physics::constants::LEADER_LOSS;

/// Each rule, and whether it applies between those two frames of `battle`.
pub fn rules(battle: &Battle, before: &Frame, now: &Frame) -> [(&'static str, bool); 15] {
    let sides = battle.side_of_each();
    let are_allies = |one: BotId, other: BotId| one != other && sides[one] == sides[other];
    let turns = || {
        let tanks = now.tanks.iter().enumerate();
        tanks.filter_map(|(id, tank)| Some((id, tank.turn.as_ref()?)))
    };
    let any_event = |fits: &dyn Fn(BotId, &Event) -> bool| {
        turns().any(|(id, turn)| turn.observation.events.iter().any(|it| fits(id, it)))
    };
    let heard = || turns().flat_map(|(_, turn)| &turn.observation.messages);
    let sent = || turns().flat_map(|(_, Turn { sent, .. })| sent);
    let dies = |id: BotId| before.tanks[id].alive && !now.tanks[id].alive;
    let teams = || battle.sides().filter(|side| side.len() > 1);
    let bereft = || {
        teams()
            .filter(|team| dies(team.start))
            .flatten()
            .filter(|&id| now.tanks[id].alive)
    };
    let won = |id: BotId| now.tanks[id].score.firsts > before.tanks[id].score.firsts;
    let living = |team: std::ops::Range<BotId>| team.filter(|&id| now.tanks[id].alive).count();

    let kills_teammate = now.bullets.iter().any(|it| match it.state {
        BulletState::HitTank(victim) => are_allies(it.bullet.owner, victim) && dies(victim),
        _ => false,
    });
    let droid_sweeps_a_tank = battle.bots().enumerate().any(|(id, bot)| {
        let (old, new) = (before.tanks[id].status, now.tanks[id].status);
        let sweep = Sweep::new(new.tank.position, old.turret.radar, new.turret.radar);
        let mut others = now
            .tanks
            .iter()
            .enumerate()
            .filter(|it| it.0 != id && it.1.alive);
        bot.is_droid()
            && others.any(|it| sweep.sees(&battle.rules.hit_shape(it.1.status.tank.position)))
    });
    let earns_kill_bonus = |id: BotId| {
        now.tanks[id].score.bullet_kill_bonus > before.tanks[id].score.bullet_kill_bonus
    };
    let is_longest = |message: &Message| message.bytes.len() == battle.rules.max_message_bytes();
    [
        ("tick of teams", true),
        (
            "a scan of a teammate",
            turns().any(|it| !it.1.observation.teammate_scans.is_empty()),
        ),
        ("a bullet killing a teammate", kills_teammate),
        (
            "a ram of a teammate",
            any_event(
                &|id, event| matches!(*event, Event::Collision { other, .. } if are_allies(id, other)),
            ),
        ),
        (
            "teammates' bullets colliding",
            any_event(
                &|id, event| matches!(event, Event::BulletHitBullet { theirs, .. } if are_allies(id, theirs.owner)),
            ),
        ),
        ("a leader's death", bereft().count() > 0),
        (
            "a leader's death that disables",
            bereft().any(|id| before.tanks[id].status.energy < LEADER_LOSS),
        ),
        ("a droid's radar passing a tank", droid_sweeps_a_tank),
        (
            "a team's kill bonus",
            teams().flatten().any(earns_kill_bonus),
        ),
        (
            "a round won by several",
            teams().any(|team| won(team.start) && living(team) > 1),
        ),
        (
            "a first place for a dead leader",
            teams().any(|team| won(team.start) && !before.tanks[team.start].alive),
        ),
        (
            "a message to all",
            sent().any(|message| message.to.is_none()),
        ),
        (
            "a message to one",
            sent().any(|message| message.to.is_some()),
        ),
        ("the longest message", heard().any(is_longest)),
        (
            "a message repeated in a skipped turn",
            heard().any(|it| before.tanks[it.from].turn.is_none()),
        ),
    ]
}
