//! Figures and tables as files.

mod csv;
mod svg;

pub use svg::Picture;
pub(crate) use svg::{MARGIN, SCALE, Sheet, escaped};

/// In letters. File systems count up to 255 bytes.
const LONGEST_FILE_STEM: usize = 60;

/// A name that any file system takes, made from the words of a title.
pub fn file_name(title: &str, extension: &str) -> String {
    let words: Vec<&str> =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem = crate::shortened(&words.join("-").to_lowercase(), LONGEST_FILE_STEM).replace('…', "-");
    format!("{stem}.{extension}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_name_holds_only_the_words() {
        assert_eq!(file_name("../Each pair, epoch_1/fc → Épée", "csv"), "each-pair-epoch-1-fc-épée.csv");
        assert!(file_name(&"長".repeat(300), "svg").len() <= 255);
    }
}
