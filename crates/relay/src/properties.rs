//! Writing a robot's `.properties` file.

/// One line of a Java properties file, in ASCII.
///
/// The `java-properties` crate writes `Ł` with three digits, for which Java refuses the whole file.
pub fn property_line(key: &str, value: &str) -> String {
    let (key, value) = (escaped(key, " =:#!\\"), escaped(value, "\\"));
    format!("{key}={value}\n")
}

fn escaped(text: &str, special: &str) -> String {
    let escape = |unit: u16| match char::from_u32(unit.into()) {
        Some(letter @ ' '..='~') if !special.contains(letter) => letter.into(),
        _ => format!("\\u{unit:04x}"),
    };
    text.encode_utf16().map(escape).collect()
}

#[test]
fn every_escape_has_four_digits() {
    assert_eq!(
        property_line("a b", "Ł=é\n🦀"),
        "a\\u0020b=\\u0141=\\u00e9\\u000a\\ud83e\\udd80\n"
    );
}
