//! The part that runs inside the jar, as WebAssembly. `Brain.java` is the other end.

mod allocator;
mod exports;
mod heap;
mod painting;
mod rehearsal;

use std::cell::RefCell;

use robosurf_api::{Blueprint, BotId, Briefing, Canvas, Observation, Player, SaveFiles};
use robosurf_physics::Field;
use robosurf_relay::{Orders, read_observation, write_messages};

use heap::Heap;
use rehearsal::Rehearsal;

const TRAPS: &str = "in WebAssembly a panic is a trap, which Brain.java catches";

thread_local! {
    static OFFERED: RefCell<Vec<Blueprint>> = RefCell::default();
    static GUEST: RefCell<Guest> = RefCell::default();
}

/// Names the bots that a jar can be made of. A binary's `main` calls this when it is built for WebAssembly, which
/// `robosurf_cli::main` does. Of two bots with one name, the first counts.
pub fn offer(bots: impl IntoIterator<Item = Blueprint>) {
    OFFERED.set(bots.into_iter().collect());
}

#[derive(Default)]
struct Guest {
    chosen: Option<Blueprint>,
    /// What Java has written for the next call.
    request: Vec<u8>,
    reply: Vec<u8>,
    briefing: Briefing,
    player: Option<Player>,
    files: SaveFiles,
    /// What the bot is to load.
    saved: Option<Vec<u8>>,
    seen: Observation,
    canvas: Canvas,
    heap: Heap,
    rehearsal: Option<Rehearsal>,
}

impl Guest {
    /// Keeps the bot that the request names, with its parameters, and drops the others.
    fn choose(&mut self) {
        let argument = String::from_utf8_lossy(&self.request);
        let (name, settings) = argument.split_once(':').unwrap_or((&argument, ""));
        let offered = OFFERED.take();
        let Some(blueprint) = offered.iter().find(|bot| bot.name() == name) else {
            panic!("there is no bot `{name}` when the program is built for WebAssembly");
        };
        // The padding of the first copy may hold what making the other bots left on the stack.
        let chosen = blueprint.clone().with_settings(settings);
        self.chosen = Some(chosen.unwrap_or_else(|error| panic!("{error}")));
    }

    /// Takes in the request: both files of saved data, which have those lengths, and then what the jar came with.
    /// Replies with a line for each file that cannot be used.
    fn open_files(&mut self, first_length: usize, second_length: usize) {
        let (first, rest) = self.request.split_at(first_length);
        let (second, shipped) = rest.split_at(second_length);
        self.files = SaveFiles::read(self.chosen().name(), [first, second]);
        let shipped = Some(shipped).filter(|shipped| !shipped.is_empty());
        self.saved = self.files.saved().or(shipped).map(Vec::from);
        let warning = |(name, why)| format!("{name} is not used: {why}\n").into_bytes();
        self.reply = self.files.refused().flat_map(warning).collect();
    }

    /// Replies with the file to write, and says which of the two it is. Otherwise the reply is any reason why not.
    fn save(&mut self) -> Option<usize> {
        let mut refusal = String::new();
        let saved = self.player().save(&mut |why| refusal = format!("{why}\n"));
        self.reply = refusal.into();
        let which;
        (which, self.reply) = self.files.next(&saved?)?;
        Some(which)
    }

    /// The request is that opponent's name.
    fn name(&mut self, opponent: BotId) {
        let name = String::from_utf8_lossy(&self.request).into_owned();
        self.player().name(opponent, &name);
    }

    fn chosen(&self) -> &Blueprint {
        self.chosen.as_ref().expect("Chooser.java has chosen a bot")
    }

    fn player(&mut self) -> &mut Player {
        self.player.as_mut().expect("Brain.java begins first")
    }

    /// Builds the chosen bot, for the battle or for a rehearsal.
    fn begin(&mut self, briefing: Briefing, rehearses: bool) {
        self.heap.make_room();
        let briefing = if rehearses {
            Rehearsal::briefing(briefing)
        } else {
            briefing
        };
        let mut player = Player::new(self.chosen().clone(), briefing);
        let prepared = player.prepare(self.saved.take().as_deref());
        prepared.unwrap_or_else(|_| unreachable!("{TRAPS}"));
        self.player = Some(player);
        self.briefing = briefing;
        self.rehearsal = rehearses.then(|| Rehearsal::new(&briefing));
    }

    /// Answers the observation in the request with orders, the log after its length, the messages, and the drawings if `paints`.
    fn tick(&mut self, paints: bool) -> Orders {
        read_observation(&self.request, self.briefing.bots, &mut self.seen)
            .expect("Relay.java writes whole observations");
        self.canvas.reset(paints);
        // A robot cannot tell whether its console is open.
        self.canvas.listen(true);
        let player = self.player.as_mut().expect("Brain.java begins first");
        let command = player.tick(&self.seen, &mut self.canvas);
        let orders = Orders::Play(command.unwrap_or_else(|_| unreachable!("{TRAPS}")));
        self.reply.clear();
        self.reply.extend(orders.to_bytes());
        let log = self.canvas.logged();
        self.reply.extend((log.len() as u32).to_be_bytes());
        self.reply.extend(log.as_bytes());
        write_messages(player.sent(), &mut self.reply);
        painting::write(self.canvas.marks(), &mut self.reply);
        self.heap.keep_ahead();
        orders
    }

    /// Plays one tick of a made-up battle, by the same code as a real one.
    fn rehearse(&mut self) {
        let mut rehearsal = self
            .rehearsal
            .take()
            .expect("Brain.java begins a rehearsal first");
        self.request = robosurf_relay::write_observation(rehearsal.observation());
        if let Orders::Play(command) = self.tick(false) {
            rehearsal.step(&command, self.player().sent());
        }
        self.rehearsal = Some(rehearsal);
    }
}

/// What a robot can know of its battle. It cannot learn the inactivity time.
fn briefing(
    width: u32,
    height: u32,
    rounds: u32,
    bots: u32,
    gun_cooling: f64,
    seed: u64,
) -> Briefing {
    let mut briefing = Briefing::default();
    briefing.field = Field::new(width, height).unwrap_or_else(|error| panic!("{error}"));
    briefing.rounds = rounds;
    briefing.bots = bots as usize;
    briefing.gun_cooling = gun_cooling;
    briefing.seed = seed;
    briefing
}
