//! Users' names as single words of a command line.

/// One word for a POSIX shell, whatever `text` holds.
fn quoted(text: &str) -> String {
    // Pasted into a terminal, a control character would act as a key, even within quotes. A line break is safe.
    let is_key = |letter: char| letter.is_ascii_control() && letter != '\n';
    if let Some(place) = text.find(is_key) {
        return format!(
            "{}\"$(printf '\\{:03o}')\"{}",
            quoted(&text[..place]),
            text.as_bytes()[place],
            quoted(&text[place + 1..])
        );
    }
    // A NUL is all that quoting refuses.
    shlex::try_quote(text).unwrap_or_default().into()
}

/// A value that starts with a dash is joined to its flag, or it would be taken for another.
pub fn option(name: &str, value: &str) -> String {
    format!("--{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, quoted(value))
}

pub fn path(name: &str) -> String {
    quoted(&format!("{}{name}", if name.starts_with('-') { "./" } else { "" }))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::process::Command;

    #[test]
    fn a_shell_gives_back_any_name() {
        let names = ["", "a b", "it's", "\"$(echo x)`echo y`\"", "*", "~", "a\nb\n", "\t\x1b[0m\r", "#!é\\", "{a,b}"];
        let words = names.map(quoted).join(" ");
        assert!(!words.contains(['\t', '\x1b', '\r']));
        let echoed = Command::new("sh").args(["-c", &format!("printf '%s\\0' {words}")]).output().unwrap().stdout;
        assert_eq!(String::from_utf8(echoed).unwrap().split_terminator('\0').collect::<Vec<_>>(), names);
    }
}
