//! Blocks as HTML.

use super::Block;
use crate::export::{Picture, escaped};
use crate::matrix::quotient_style;
use crate::{Cell, Fact, FactTable, Row, Table, grouped, matrix};

const MOST_ROWS: usize = 100;
/// Beside the rows' headings, so many fit a printed page. A wider table is set in parts.
const MOST_COLUMNS: usize = 10;
/// Once the figures of a report have this many bytes, further ones are left out.
const FIGURE_BYTES: usize = 8_000_000;

/// Around plain text. Nothing, if there is none.
pub fn element(tag: &str, class: &str, text: &str) -> String {
    match (text, class) {
        ("", _) => String::new(),
        (_, "") => format!("<{tag}>{}</{tag}>\n", escaped(text)),
        _ => format!("<{tag} class=\"{class}\">{}</{tag}>\n", escaped(text)),
    }
}

#[derive(Default)]
pub struct Typesetter {
    figure_bytes: usize,
}

impl Typesetter {
    pub fn set(&mut self, blocks: &[Block]) -> Result<String, String> {
        blocks.iter().map(|block| self.block(block)).collect()
    }

    fn block(&mut self, block: &Block) -> Result<String, String> {
        Ok(match block {
            Block::Heading(text) => element("h3", "", text),
            Block::Text(text) => element("p", "", text),
            Block::Note(text) => element("p", "note", text),
            Block::Caveats(items) => {
                format!("<ul>{}</ul>\n", items.iter().map(|item| element("li", "", item)).collect::<String>())
            }
            Block::Figure(titled) => {
                self.figure(&titled.title, titled.caption, || titled.figure.picture(&titled.title))?
            }
            Block::Matrix(classes, tests, settings) => self.figure(matrix::TITLE, matrix::CAPTION, || {
                matrix::picture(classes, &Vec::from_iter(tests), settings)
            })?,
            Block::Table(numbers) => table(numbers, MOST_ROWS),
            Block::Excerpt(numbers, rows) => table(numbers, *rows),
            Block::Facts(tables) => {
                format!("<div class=\"facts\">{}</div>\n", tables.iter().map(facts).collect::<String>())
            }
            Block::Command(line) => {
                element("p", "hint command", "The command for these numbers:") + &element("pre", "", line)
            }
        })
    }

    fn figure(
        &mut self,
        title: &str,
        caption: &str,
        draw: impl FnOnce() -> Result<Picture, String>,
    ) -> Result<String, String> {
        if self.figure_bytes > FIGURE_BYTES {
            return Ok(element("p", "hint", &format!("The figure “{title}” is left out, to keep this file small.")));
        }
        let Picture { svg, inches: [width, _] } = draw()?;
        self.figure_bytes += svg.len();
        let (title, caption) = (escaped(title), escaped(caption));
        Ok(format!(
            "<figure style=\"--width:{width:.2}in\">{svg}<figcaption><b>{title}.</b> {caption}</figcaption></figure>\n"
        ))
    }
}

fn table(table: &Table, most_rows: usize) -> String {
    if table.rows.is_empty() {
        return String::new();
    }
    let part = |columns: &[usize]| {
        let heading = |&column: &usize| format!("<th scope=\"col\">{}</th>", escaped(&table.headings[column]));
        let headings: String = [0].iter().chain(columns).map(heading).collect();
        let rows: String = table.rows.iter().take(most_rows).map(|data| row(data, columns)).collect();
        let (name, title) = (table.name, element("caption", "", &table.title));
        format!(
            "<div class=\"table\" data-table=\"{name}\" tabindex=\"0\"><table>{title}<thead><tr>{headings}</tr></thead>\n\
             <tbody>\n{rows}</tbody></table></div>\n"
        )
    };
    let cut = match table.rows.len() {
        all if all > most_rows => format!("The first {most_rows} of {} rows. ", grouped(all as u64)),
        _ => String::new(),
    };
    let parts: String = Vec::from_iter(1..table.shown_columns()).chunks(MOST_COLUMNS).map(part).collect();
    parts + &element("p", "hint", &(cut + table.key))
}

fn row(Row { cells, .. }: &Row, columns: &[usize]) -> String {
    let cell = |cell: &Cell| match cell.value.filter(|_| cell.is_quotient) {
        Some(quotient) => {
            format!("<td><span style=\"{}\">{}</span></td>", quotient_style(quotient), escaped(&cell.text))
        }
        None => format!("<td>{}</td>", escaped(&cell.text)),
    };
    let shown: String = columns.iter().filter_map(|&column| cells.get(column)).map(cell).collect();
    format!("<tr><th scope=\"row\">{}</th>{shown}</tr>\n", escaped(&cells[0].text))
}

fn facts(FactTable { title, facts }: &FactTable) -> String {
    let fact = |Fact { term, value, explanation }: &Fact| {
        [element("dt", "", term), element("dd", "", &value.text), element("dd", "hint", explanation)].concat()
    };
    format!("<div>{}<dl>{}</dl></div>\n", element("h4", "", title), facts.iter().map(fact).collect::<String>())
}
