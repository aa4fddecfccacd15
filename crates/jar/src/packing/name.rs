//! A robot's name, as the rumble wants it.

use std::fmt;
use std::str::FromStr;

use super::error::Error;

/// Robocode's limit for the package's first part and for the class.
const LONGEST_PART: usize = 32;
/// Keeps the jar's file name within what file systems take.
const LONGEST_NAME: usize = 200;
/// Robocode or Java keeps the classes whose names start like this for itself.
const RESERVED_STARTS: [&str; 5] = ["java.", "javax.", "kotlin.", "net.sf.robocode", "robocode"];
/// Windows allows no file or folder of these names, whatever follows a dot. A `#` stands for a digit.
const WINDOWS_DEVICES: [&str; 6] = ["aux", "con", "nul", "prn", "com#", "lpt#"];
const JAVA_WORDS: &str = "_ abstract assert boolean break byte case catch char class const continue default do double \
    else enum extends false final finally float for goto if implements import instanceof int interface long native \
    new null package private protected public return short static strictfp super switch synchronized this throw \
    throws transient true try void volatile while";

/// A legal name for a rumble entry, such as `rs.Riptide 1.0`: a package, a class and a version.
///
/// ```
/// let name: robosurf_jar::RobotName = "rs.Riptide 1.0".parse()?;
/// assert_eq!(name.file_name(), "rs.Riptide_1.0.jar");
/// assert!("Riptide 1.0".parse::<robosurf_jar::RobotName>().is_err());
/// # Ok::<(), robosurf_jar::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RobotName {
    pub(super) package: String,
    pub(super) class: String,
    pub(super) version: String,
}

impl RobotName {
    /// The name under which a rumble client stores the jar.
    pub fn file_name(&self) -> String {
        format!("{}.{}_{}.jar", self.package, self.class, self.version)
    }

    /// The name of the robot that a team of this name is made of.
    pub(super) fn of_member(&self) -> Result<Self, Error> {
        format!("{}.{}Member {}", self.package, self.class, self.version).parse()
    }

    /// The path in a jar of its file of that kind.
    pub(super) fn path(&self, kind: &str) -> String {
        format!("{}/{}.{kind}", self.package.replace('.', "/"), self.class)
    }

    /// The package of all the jar's classes but the robot's own.
    pub(super) fn inner_package(&self) -> String {
        format!("{}.robosurf", self.package)
    }

    fn read(text: &str) -> Result<Self, String> {
        if text.len() > LONGEST_NAME {
            return Err(format!("it has over {LONGEST_NAME} characters"));
        }
        let (full_class, version) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [full_class, version] => (full_class, version),
            [] | [_] => return Err("it has no version".into()),
            _ => return Err("only the version may follow a blank".into()),
        };
        let Some((package, class)) = full_class.rsplit_once('.') else {
            return Err("it has no package".into());
        };
        full_class.split('.').try_for_each(check_identifier)?;
        for part in full_class.split('.').take(1).chain([class]) {
            if part.len() > LONGEST_PART {
                return Err(format!("`{part}` has over {LONGEST_PART} characters"));
            }
        }
        if let Some(start) = RESERVED_STARTS
            .iter()
            .find(|it| full_class.starts_with(**it))
        {
            return Err(format!("names that start with `{start}` are reserved"));
        }
        if class == "robosurf" {
            return Err("the jar needs the name `robosurf` for a package".into());
        }
        if !version
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || "_.-".contains(it))
        {
            return Err(
                "a version takes only letters from a to z, digits, `.`, `-` and `_`".into(),
            );
        }
        Ok(Self {
            package: package.into(),
            class: class.into(),
            version: version.into(),
        })
    }
}

fn check_identifier(part: &str) -> Result<(), String> {
    let shape = part
        .to_lowercase()
        .replace(|it: char| it.is_ascii_digit(), "#");
    if !part
        .chars()
        .all(|it| it.is_ascii_alphanumeric() || it == '_')
    {
        Err(format!(
            "`{part}` may hold only letters from a to z, digits and `_`"
        ))
    } else if !part.starts_with(|first: char| !first.is_ascii_digit()) {
        Err("each part between dots must start with a letter".into())
    } else if JAVA_WORDS.split(' ').any(|word| word == part) {
        Err(format!("`{part}` is a reserved word in Java"))
    } else if WINDOWS_DEVICES.contains(&shape.as_str()) {
        Err(format!("no file can be called `{part}` on Windows"))
    } else {
        Ok(())
    }
}

impl FromStr for RobotName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text).map_err(|cause| {
            Error::Usage(format!(
                "not a legal robot name: {cause}. Write it as \"package.Name version\", such as \"rs.Riptide 1.0\""
            ))
        })
    }
}

impl fmt::Display for RobotName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{} {}", self.package, self.class, self.version)
    }
}

#[cfg(test)]
mod tests {
    use super::RobotName;

    #[test]
    fn blanks_around_the_parts_do_not_matter() {
        let name: RobotName = " my.mega.Bot_2 \t0.1-b ".parse().unwrap();
        assert_eq!(name.to_string(), "my.mega.Bot_2 0.1-b");
        assert_eq!(name.file_name(), "my.mega.Bot_2_0.1-b.jar");
    }

    #[test]
    fn an_illegal_name_is_told_why() {
        let long_class = format!("rs.{} 1", "B".repeat(33));
        for (name, cause) in [
            ("", "no version"),
            ("rs.Bot", "no version"),
            ("Bot 1.0", "no package"),
            ("rs.My Bot 1.0", "follow a blank"),
            ("rs.My-Bot 1.0", "`My-Bot` may hold only"),
            ("rs.Bé 1.0", "`Bé` may hold only"),
            ("rs..Bot 1.0", "start with a letter"),
            ("rs.2Bot 1.0", "start with a letter"),
            ("rs.native.Bot 1.0", "reserved word"),
            ("con.Bot 1.0", "`con` on Windows"),
            ("rs.Com1 1.0", "`Com1` on Windows"),
            ("robocoder.Bot 1.0", "`robocode` are reserved"),
            ("rs.Bot ../1", "a version takes"),
            (&long_class, "over 32"),
        ] {
            let message = name.parse::<RobotName>().unwrap_err().to_string();
            assert!(message.contains(cause), "{name}: {message}");
        }
    }
}
