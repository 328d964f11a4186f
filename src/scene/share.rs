//! Links that hold a scene. They are a stored format: what one release has made, every later one opens.
//!
//! After the `#` comes `v1.`, and then a built-in scene's `NAME.toml` or any other's file as `DATA.gz`, in base64url. A
//! link that has lost its end has lost that ending, and one that is changed fails gzip's checksum.

use std::str::FromStr;

use super::{
    catalogue::{self, BuiltIn},
    packing::{MOST_MEGABYTES, UnpackError, pack, unpack},
};
use crate::text::worded;

/// Stands for a link in messages, since it may be pages long.
pub(crate) const ORIGIN: &str = "#…";
const VERSION: u32 = 1;
/// In characters. Firefox opens no address that is much longer.
const LONGEST: usize = 1_000_000;
/// Where the README's command serves the page, unless this build has been told where it is hosted.
const LOCAL_PAGE: &str = "http://localhost:8000/";

worded! {
    pub(crate) enum ShareError {
        NoScene => t!("share-no-scene"),
        Damaged => t!("share-damaged"),
        Later => t!("share-later"),
        TooLarge { characters: usize, megabytes: u64 } => t!("share-too-large"),
        BadAddress => t!("share-bad-address"),
    }
}

const TOO_LARGE: ShareError = ShareError::TooLarge { characters: LONGEST, megabytes: MOST_MEGABYTES };

pub(crate) enum Shared {
    BuiltIn(&'static BuiltIn),
    File(Vec<u8>),
}

impl Shared {
    /// What follows the `#`.
    pub(crate) fn fragment(&self) -> Result<String, ShareError> {
        let file = match self {
            Self::BuiltIn(scene) => return Ok(format!("v{VERSION}.{}.toml", scene.name)),
            Self::File(file) if file.len() as u64 > MOST_MEGABYTES * 1_000_000 => return Err(TOO_LARGE),
            Self::File(file) => file,
        };
        Some(format!("v{VERSION}.{}.gz", pack(file))).filter(|it| it.len() <= LONGEST).ok_or(TOO_LARGE)
    }

    /// A mail or a chat may have broken its line, and put it in brackets or before a full stop.
    pub(crate) fn read(link: &str) -> Result<Self, ShareError> {
        let fragment: String = link.split_once('#').ok_or(ShareError::NoScene)?.1.split_whitespace().collect();
        let fragment = fragment.trim_end_matches(['.', ',', ')', '>', '"']);
        let (version, rest) =
            fragment.strip_prefix('v').and_then(|it| it.split_once('.')).ok_or(ShareError::Damaged)?;
        match (version.parse::<u32>(), rest.split_once('.')) {
            (Ok(version), _) if version > VERSION => Err(ShareError::Later),
            _ if fragment.len() > LONGEST => Err(TOO_LARGE),
            (Ok(VERSION), Some((name, "toml"))) => catalogue::named(name).map(Self::BuiltIn).ok_or(ShareError::Damaged),
            (Ok(VERSION), Some((data, "gz"))) => Ok(Self::File(unpack(data)?)),
            _ => Err(ShareError::Damaged),
        }
    }
}

impl From<UnpackError> for ShareError {
    fn from(error: UnpackError) -> Self {
        match error {
            UnpackError::Damaged => Self::Damaged,
            UnpackError::TooLarge => TOO_LARGE,
        }
    }
}

/// Whether a name that no file has is meant as a link.
pub(crate) fn is_link(name: &str) -> bool {
    name.starts_with('#') || name.contains("://") || name.contains("#v1.")
}

/// Where the browser version is hosted. It holds no sign that would end an attribute in HTML.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PageAddress(String);

impl PageAddress {
    pub(crate) fn link(&self, fragment: &str) -> String {
        format!("{}#{fragment}", self.0)
    }

    /// The HTML that shows the scene inside another page.
    pub(crate) fn iframe(&self, fragment: &str) -> String {
        let (page, joint) = (self.0.replace('&', "&amp;"), if self.0.contains('?') { "&amp;" } else { "?" });
        format!(r#"<iframe src="{page}{joint}embed#{fragment}" width="900" height="600" title="Physics Lab"></iframe>"#)
    }

    /// Whether its links open only on the computer that serves it.
    pub(crate) fn is_local(&self) -> bool {
        matches!(self.0.split(['/', ':']).nth(3), Some("localhost" | "127.0.0.1"))
    }

    #[cfg(feature = "gui")]
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl Default for PageAddress {
    fn default() -> Self {
        option_env!("PHYSICS_LAB_PAGE").and_then(|it| it.parse().ok()).unwrap_or_else(|| Self(LOCAL_PAGE.to_owned()))
    }
}

impl FromStr for PageAddress {
    type Err = ShareError;

    /// Of a link, it takes the address alone.
    fn from_str(text: &str) -> Result<Self, ShareError> {
        let address = text.trim().split('#').next().unwrap_or_default();
        let has_host =
            ["https://", "http://"].iter().any(|it| address.strip_prefix(it).is_some_and(|it| !it.is_empty()));
        let is_plain =
            !address.contains(|sign: char| sign.is_whitespace() || sign.is_control() || "\"<>".contains(sign));
        if has_host && is_plain { Ok(Self(address.to_owned())) } else { Err(ShareError::BadAddress) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file_of(link: &str) -> Result<Vec<u8>, ShareError> {
        Shared::read(link).map(|shared| match shared {
            Shared::BuiltIn(scene) => scene.text().into(),
            Shared::File(file) => file,
        })
    }

    #[test]
    fn a_link_that_is_cut_or_changed_never_opens_as_another_scene() {
        let scene = catalogue::named("ship-torque").unwrap();
        for shared in [Shared::BuiltIn(scene), Shared::File(scene.text().into())] {
            let link = PageAddress::default().link(&shared.fragment().unwrap());
            let file = file_of(&link).unwrap();
            assert_eq!(file, scene.text().as_bytes());
            assert_eq!(file_of(&format!("<{}\r\n {}>.", &link[..30], &link[30..])).unwrap(), file);
            for at in 0..link.len() {
                assert!(file_of(&link[..at]).is_err(), "cut at {at}");
                let changed = file_of(&format!("{}Q{}", &link[..at], &link[at + 1..]));
                assert!(changed.ok().is_none_or(|other| other == file), "changed at {at}");
            }
        }
    }

    #[test]
    fn a_small_link_to_a_huge_file_is_refused() {
        let huge = vec![b' '; 10_000_001];
        assert_eq!(file_of(&format!("#v1.{}.gz", pack(&huge))), Err(TOO_LARGE));
        assert_eq!(Shared::File(huge).fragment(), Err(TOO_LARGE));
        assert_eq!(file_of("#v2.anything"), Err(ShareError::Later));
    }

    #[test]
    fn an_address_stays_an_address_in_html() {
        assert!(
            ["example.org", "https://", "https://a/\"><b>", "javascript:x"]
                .iter()
                .all(|it| it.parse::<PageAddress>().is_err())
        );
        let page: PageAddress = "https://example.org/lab/?lang=ru#v1.loop.toml".parse().unwrap();
        assert!(page.iframe("x").starts_with(r#"<iframe src="https://example.org/lab/?lang=ru&amp;embed#x" "#));
        assert!(!page.is_local() && PageAddress(LOCAL_PAGE.to_owned()).is_local());
    }
}
