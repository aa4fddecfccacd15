//! Bots that fight on one side.

use std::fmt;

use crate::{BattleError, Entrant};

/// Bots that win or lose a round together. In classic Robocode the first is the leader.
///
/// It prints as its `BOT` argument, such as `5xriptide` or `scout+4xgunner`.
#[derive(Clone, Debug)]
pub struct Team {
    members: Vec<Entrant>,
    java_name: Option<String>,
}

impl Team {
    /// The most members, which is as many as Robocode's team editor takes.
    pub const MAX_MEMBERS: usize = 10;

    /// A team of those bots, or why they make none.
    pub fn new(members: impl IntoIterator<Item = impl Into<Entrant>>) -> Result<Self, BattleError> {
        let members = members.into_iter().take(Self::MAX_MEMBERS + 1);
        let members: Vec<Entrant> = members.map(Into::into).collect();
        let is_team = |member: &&Entrant| matches!(member, Entrant::Team(_));
        let fault = if let Some(inner) = members.iter().find(is_team) {
            format!("`{inner}` is a team, and cannot be a member of another")
        } else if !(2..=Self::MAX_MEMBERS).contains(&members.len()) {
            format!("a team takes 2 to {} members", Self::MAX_MEMBERS)
        } else if members.iter().all(Entrant::is_droid) {
            "a team of droids alone sees nothing: give it a member with a radar".into()
        } else {
            return Ok(Self {
                members,
                java_name: None,
            });
        };
        Err(BattleError(fault))
    }

    /// The Java team of that name, with the names of the members that an engine has found in it.
    pub fn of_java(name: impl Into<String>, members: impl IntoIterator<Item = String>) -> Self {
        Self {
            members: members.into_iter().map(Entrant::Java).collect(),
            java_name: Some(name.into()),
        }
    }

    /// Its members, in order.
    pub fn members(&self) -> &[Entrant] {
        &self.members
    }

    /// The name of its `.team` file, if it has one. Its members are then to be found through that file.
    pub fn java_name(&self) -> Option<&str> {
        self.java_name.as_deref()
    }
}

impl fmt::Display for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = &self.java_name {
            return f.write_str(name);
        }
        let are_alike = |one: &Entrant, other: &Entrant| one.to_string() == other.to_string();
        for (place, copies) in self.members.chunk_by(are_alike).enumerate() {
            if place > 0 {
                f.write_str("+")?;
            }
            // A Java robot's version can hold a `+`, so only a count shows where its name starts.
            if copies.len() > 1 || matches!(copies[0], Entrant::Java(_)) {
                write!(f, "{}x", copies.len())?;
            }
            copies[0].fmt(f)?;
        }
        Ok(())
    }
}
