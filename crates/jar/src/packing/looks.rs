//! What Robocode shows of a robot beside its name.

use super::error::Error;

/// The body, the gun, the radar, the bullets and the scan's arc.
const MOST_COLOURS: usize = 5;

/// A jar's author, web page and colours. By default it has none.
///
/// ```
/// let looks = robosurf_jar::Looks::default().by("Me").coloured("#003366,ffffff")?;
/// assert!(looks.with_webpage("example.org").is_err());
/// # Ok::<(), robosurf_jar::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Looks {
    pub(super) author: Option<String>,
    pub(super) webpage: Option<String>,
    /// Each is `0xRRGGBB`.
    pub(super) colours: Vec<u32>,
}

impl Looks {
    /// With that author.
    #[must_use]
    pub fn by(mut self, author: &str) -> Self {
        self.author = Some(author.into());
        self
    }

    /// With the page at that address, which starts with `https://` or `http://`.
    pub fn with_webpage(mut self, address: &str) -> Result<Self, Error> {
        let rest = address
            .strip_prefix("https://")
            .or(address.strip_prefix("http://"));
        if rest.is_none_or(|rest| rest.is_empty() || rest.contains(char::is_whitespace)) {
            return Err(Error::Usage(format!(
                "`{address}` is not a web page's address, which starts with https:// or http:// and has no blank"
            )));
        }
        self.webpage = Some(address.into());
        Ok(self)
    }

    /// With the colours of a list such as `003366,ffffff,ff8800`: those of the body, the gun, the radar, the bullets
    /// and the scan's arc, as far as it goes. Each may start with `#`.
    pub fn coloured(mut self, list: &str) -> Result<Self, Error> {
        let colour = |text: &str| {
            let digits = text.trim().trim_start_matches('#');
            let is_hex = digits.len() == 6 && digits.chars().all(|it| it.is_ascii_hexdigit());
            u32::from_str_radix(digits, 16).ok().filter(|_| is_hex)
        };
        let colours: Option<Vec<u32>> = list.split(',').map(colour).collect();
        self.colours = colours.filter(|it| it.len() <= MOST_COLOURS).ok_or_else(|| {
            Error::Usage(format!(
                "`{list}` is not a list of up to {MOST_COLOURS} colours with six hex digits each, such as \
                 003366,ffffff,ff8800 for the body, the gun and the radar"
            ))
        })?;
        Ok(self)
    }
}
