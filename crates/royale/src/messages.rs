//! Team messages, which the server carries as text.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::wire::Id;

/// The type of our messages. Their text is a JSON string, as the official APIs expect, with the bytes in Base64.
const BYTES: &str = "robosurf.bytes";
/// The type of a message that holds several others.
const BATCH: &str = "team-message-batch-v1";

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Text {
    message: String,
    message_type: String,
}

#[derive(Deserialize)]
struct Batch {
    messages: Vec<Text>,
}

/// An item of an intent's `teamMessages`.
pub(crate) fn write(bytes: &[u8], receiver: Option<Id>) -> Value {
    let text = json!(BASE64_STANDARD.encode(bytes)).to_string();
    let mut message = json!({ "message": text, "messageType": BYTES });
    if let Some(receiver) = receiver {
        message["receiverId"] = receiver.into();
    }
    message
}

impl Text {
    /// The bytes of each message in it. One from a bot on another API is passed on as the UTF-8 of its text.
    pub fn read(self) -> Vec<Vec<u8>> {
        match serde_json::from_str::<Batch>(&self.message) {
            Ok(batch) if self.message_type == BATCH => {
                batch.messages.into_iter().map(Self::bytes).collect()
            }
            _ => vec![self.bytes()],
        }
    }

    fn bytes(self) -> Vec<u8> {
        let ours = BASE64_STANDARD.decode(self.message.trim_matches('"'));
        match ours {
            Ok(bytes) if self.message_type == BYTES => bytes,
            _ => self.message.into_bytes(),
        }
    }
}
