//! The language that the user has asked their system or browser for.

use super::host::locales;
use crate::text::Language;

pub(crate) fn system_language() -> Option<Language> {
    first_spoken(locales())
}

/// The first of the user's languages that the lab speaks. The locale `C` asks for no translation.
fn first_spoken(tags: impl Iterator<Item = String>) -> Option<Language> {
    tags.take_while(|tag| tag != "C" && tag != "POSIX").find_map(|tag| Language::from_tag(&tag))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_language_that_the_lab_speaks_is_taken() {
        for (tags, spoken) in
            [("kk-KZ ru-RU en-US", Some("ru")), ("en-GB ru", Some("en")), ("C ru", None), ("de", None)]
        {
            assert_eq!(first_spoken(tags.split(' ').map(String::from)).map(Language::tag), spoken, "{tags}");
        }
    }
}
