//! Lets egui take a message wherever it takes a string.

use bevy_egui::egui::{RichText, WidgetText};

use super::message::{Phrase, Text};

macro_rules! displayed_as {
    ($($from:ty => $to:ty),*) => {$(
        impl From<$from> for $to {
            fn from(words: $from) -> Self {
                words.to_string().into()
            }
        }
    )*};
}
displayed_as!(Phrase => WidgetText, Phrase => RichText, Text => WidgetText, Text => RichText);

impl From<Phrase> for String {
    fn from(phrase: Phrase) -> Self {
        phrase.to_string()
    }
}

impl From<Text> for String {
    fn from(text: Text) -> Self {
        text.to_string()
    }
}
