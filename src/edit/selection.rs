//! What the user has picked. The inspector and the plots follow it.

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::{physics::Id, scene::prediction::Subject};

/// It survives undo and rewind, so it may name things that do not exist at present.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(crate) struct Selection(pub(crate) BTreeSet<Subject>);

impl Selection {
    /// Selects this and nothing else.
    pub(crate) fn only(&mut self, subject: Subject) {
        self.0 = BTreeSet::from([subject]);
    }

    pub(crate) fn toggle(&mut self, subject: Subject) {
        if !self.0.remove(&subject) {
            self.0.insert(subject);
        }
    }

    pub(crate) fn bodies(&self) -> impl Iterator<Item = Id> + '_ {
        self.0.iter().filter_map(|subject| if let Subject::Body(id) = subject { Some(*id) } else { None })
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = Id> + '_ {
        self.0.iter().filter_map(|subject| if let Subject::Part(id) = subject { Some(*id) } else { None })
    }

    pub(crate) fn links(&self) -> impl Iterator<Item = Id> + '_ {
        self.0.iter().filter_map(|subject| if let Subject::Link(id) = subject { Some(*id) } else { None })
    }
}
