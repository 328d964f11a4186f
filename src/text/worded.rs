//! Typed errors that know their messages.

/// Declares an error enum with a message for each variant, whose arguments are the variant's fields.
///
/// ```text
/// worded! {
///     pub(crate) enum Refusal {
///         NoRoom => t!("…"),
///         TooMany { limit: usize } => t!("…"),
///     }
/// }
/// ```
macro_rules! worded {
    (
        $(#[$about:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$about_variant:meta])* $variant:ident $({ $($field:ident: $kind:ty),* $(,)? })? => t!($id:literal),)*
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq)]
        $visibility enum $name {
            $($(#[$about_variant])* $variant $({ $($field: $kind),* })?,)*
        }

        impl From<$name> for $crate::text::Text {
            fn from(error: $name) -> Self {
                match error {
                    $($name::$variant $({ $($field),* })? => {
                        $crate::text::Phrase::new($id).with([$($((stringify!($field), Self::from($field))),*)?])
                    })*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(&$crate::text::Text::from(self.clone()), f)
            }
        }

        impl std::error::Error for $name {}
    };
}
pub(crate) use worded;
