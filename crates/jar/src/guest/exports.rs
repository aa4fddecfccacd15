//! The functions that `Chooser.java` and `Brain.java` call. Bytes pass through two buffers in the module's memory.

// `no_mangle` is what exports a function. The prefix keeps the names apart from any other crate's.
#![allow(unsafe_code)]

use std::cell::Cell;

use super::{GUEST, allocator, briefing};

thread_local! {
    /// Where the last reply lies. It is not in the guest, which is still borrowed when a panic replies.
    static REPLY: Cell<*const [u8]> = const { Cell::new(&[]) };
}

/// Comes before `main`. From here on a panic leaves its message as the reply, and a trap follows.
#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn robosurf_before_main() {
    allocator::start_listing();
    std::panic::set_hook(Box::new(|panic| {
        REPLY.set(panic.to_string().leak().as_bytes());
    }));
}

/// The request is a bot's name and parameters. The reply is the address and size of each block of the heap.
#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn robosurf_choose() {
    GUEST.with_borrow_mut(|guest| {
        guest.choose();
        let blocks = allocator::finish_listing().into_iter();
        let numbers = blocks.flat_map(<[usize; 2]>::from);
        guest.reply = numbers.flat_map(usize::to_le_bytes).collect();
        REPLY.set(guest.reply.as_slice());
    });
}

/// Where to write a request of that many bytes.
#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn robosurf_request(length: usize) -> *mut u8 {
    REPLY.set(&[]);
    GUEST.with_borrow_mut(|guest| {
        guest.request.resize(length, 0);
        guest.request.as_mut_ptr()
    })
}

#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn robosurf_reply() -> *const u8 {
    REPLY.get().cast()
}

#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn robosurf_reply_length() -> usize {
    REPLY.get().len()
}

#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn robosurf_begin(
    width: u32,
    height: u32,
    rounds: u32,
    bots: u32,
    members: usize,
    me: usize,
    gun_cooling: f64,
    seed: u64,
    rehearses: bool,
) {
    REPLY.set(&[]);
    let mut briefing = briefing(width, height, rounds, bots, gun_cooling, seed);
    briefing.me = me;
    let briefing = briefing.in_team(0..members);
    GUEST.with_borrow_mut(|guest| guest.begin(briefing, rehearses));
}

/// The request is the saved data, and the reply what is wrong with it.
#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn robosurf_open_files(first_length: usize, second_length: usize) {
    GUEST.with_borrow_mut(|guest| {
        guest.open_files(first_length, second_length);
        REPLY.set(guest.reply.as_slice());
    });
}

/// Says which file the reply is for, or -1 if it is only text.
#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn robosurf_save() -> i32 {
    REPLY.set(&[]);
    GUEST.with_borrow_mut(|guest| {
        let which = guest.save();
        REPLY.set(guest.reply.as_slice());
        which.map_or(-1, |which| which as i32)
    })
}

/// The request is an opponent's name.
#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn robosurf_name(opponent: usize) {
    GUEST.with_borrow_mut(|guest| guest.name(opponent));
}

#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn robosurf_make_room() {
    GUEST.with_borrow_mut(|guest| guest.heap.make_room());
}

#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn robosurf_rehearse() {
    GUEST.with_borrow_mut(|guest| guest.rehearse());
}

/// The request is an observation.
#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn robosurf_tick(paints: bool) {
    GUEST.with_borrow_mut(|guest| {
        guest.tick(paints);
        REPLY.set(guest.reply.as_slice());
    });
}
