//! Messages for the user that have not been shown yet.

use bevy::prelude::*;

use crate::text::Text;

#[derive(Resource, Default)]
pub(crate) struct Notices(pub(crate) Vec<Text>);

impl Notices {
    pub(crate) fn tell(&mut self, notice: impl Into<Text>) {
        self.0.push(notice.into());
    }
}
