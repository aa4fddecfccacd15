//! Shows what teammates send each other, as one more layer of each sender's drawings.

use std::borrow::Cow;

use robosurf_api::{Canvas, Colour, Frame, Message, Symbol};
use robosurf_physics::{Point, Vector};

use crate::tape::shortened;

const LINE: Colour = Colour([235, 238, 245, 70]);
const TEXT_CHARACTERS: usize = 60;
/// A tank's messages are written under it, each this much lower.
const FIRST_GAP: f64 = 44.0;
const LINE_HEIGHT: f64 = 18.0;

/// `frame`, with each message drawn. `sides` has each bot's.
pub(crate) fn drawn<'a>(frame: &'a Frame, sides: &[usize]) -> Cow<'a, Frame> {
    let mut drawn = Cow::Borrowed(frame);
    for (sender, tank) in frame.tanks.iter().enumerate() {
        let sent = tank.turn.iter().flat_map(|turn| &turn.sent);
        for (number, message) in (0..).zip(sent) {
            let receivers =
                frame
                    .tanks
                    .iter()
                    .zip(sides)
                    .enumerate()
                    .filter(|(id, (tank, side))| {
                        let is_teammate = *id != sender && **side == sides[sender];
                        is_teammate && tank.alive && message.to.is_none_or(|to| to == *id)
                    });
            let places = receivers.map(|(_, (tank, _))| tank.status.tank.position);
            if let Some(turn) = &mut drawn.to_mut().tanks[sender].turn {
                draw(
                    message,
                    number,
                    tank.status.tank.position,
                    places,
                    &mut turn.canvas,
                );
            }
        }
    }
    drawn
}

fn draw(
    message: &Message,
    number: u32,
    from: Point,
    receivers: impl Iterator<Item = Point>,
    canvas: &mut Canvas,
) {
    canvas
        .layer("messages")
        .key(Symbol::Line(LINE), "to a teammate that gets its message")
        .key(
            Symbol::Text(Colour::WHITE),
            "the message if it is text, or else its size",
        );
    for receiver in receivers {
        canvas.line(from, receiver, LINE);
    }
    let text = match str::from_utf8(&message.bytes) {
        Ok(text) if !text.contains(char::is_control) => shortened(text, TEXT_CHARACTERS),
        _ => format!("{} bytes", message.bytes.len()),
    };
    let below = Vector::new(0.0, FIRST_GAP + LINE_HEIGHT * f64::from(number));
    canvas.label(from - below, text, Colour::WHITE);
}
