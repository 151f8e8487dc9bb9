//! One table of plain text, written for the terminal, as Markdown or as HTML.

use maud::{Markup, html};

use super::{ABSENT, markdown, one_line, plain, prose};

/// Rows of cells. Cells are plain text; each format escapes them. Columns of numbers are aligned to the right.
#[derive(Debug, Clone, Default)]
pub struct Table {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with these column titles.
    pub fn new(header: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { header: header.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// Adds a row. Cells that it lacks are shown as absent.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Into<String>>) {
        let cells = cells.into_iter().map(Into::into).chain(std::iter::repeat_with(|| ABSENT.to_owned()));
        self.rows.push(cells.take(self.header.len()).collect());
    }

    /// Whether it has no rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    fn lines(&self) -> impl Iterator<Item = &Vec<String>> {
        std::iter::once(&self.header).chain(&self.rows)
    }

    fn numeric_columns(&self) -> Vec<bool> {
        let is_number = |cell: &str| cell.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit());
        let numeric = |column: usize| {
            let mut cells = self.rows.iter().map(|row| &row[column]).filter(|cell| *cell != ABSENT).peekable();
            column > 0 && cells.peek().is_some() && cells.all(|cell| is_number(cell))
        };
        (0..self.header.len()).map(numeric).collect()
    }

    /// Aligned columns.
    pub fn terminal(&self) -> String {
        let lines: Vec<Vec<String>> = self.lines().map(|row| row.iter().map(|cell| one_line(cell)).collect()).collect();
        let width = |column: usize| lines.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(200);
        let columns: Vec<(usize, bool)> = (0..self.header.len()).map(width).zip(self.numeric_columns()).collect();
        let pad = |(cell, &(width, right)): (&String, &(usize, bool))| {
            if right { format!("{cell:>width$}  ") } else { format!("{cell:width$}  ") }
        };
        lines
            .iter()
            .map(|row| row.iter().zip(&columns).map(pad).collect::<String>().trim_end().to_owned() + "\n")
            .collect()
    }

    /// A GitHub-flavoured Markdown table.
    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let mut lines: Vec<String> =
            self.lines().map(|row| line(row.iter().map(|cell| markdown(cell)).collect())).collect();
        let rules = self.numeric_columns().into_iter().map(|right| if right { "---:" } else { "---" }.to_owned());
        lines.insert(1, line(rules.collect()));
        lines.concat()
    }

    /// An HTML table. Its cells wrap, and where its columns do not fit, each row becomes a block of labelled cells.
    pub fn html(&self) -> Markup {
        let (numeric, columns) = (self.numeric_columns(), self.header.len());
        let titles: Vec<String> = self.header.iter().map(|title| plain(title)).collect();
        let long = |cell: &str| cell.chars().count() > 24;
        let has_text = self.rows.iter().any(|row| row.iter().skip(1).any(|cell| long(cell)));
        html! {
            div.scroll.wide[columns > 3 || (columns > 2 && has_text)].wider[columns > 7] tabindex="0" { table {
                thead { tr { @for (title, right) in titles.iter().zip(&numeric) { th.number[*right] { (title) } } } }
                tbody { @for row in &self.rows { tr {
                    @for ((cell, right), title) in row.iter().zip(&numeric).zip(&titles) {
                        td.number[*right].long[long(cell)].short[cell.chars().count() <= 14].absent[cell == ABSENT || cell.is_empty()] data-label=(title) {
                            (prose(cell))
                        }
                    }
                } } }
            } }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_format_escapes_and_aligns() {
        let mut table = Table::new(["Name", "Time"]);
        table.row(["<b>|\x1b[1m", "12 ms"]);
        table.row(["x"]);
        assert_eq!(table.terminal(), "Name   Time\n<b>|  12 ms\nx         —\n");
        assert_eq!(table.markdown(), "| Name | Time |\n| --- | ---: |\n| &lt;b>\\| | 12 ms |\n| x | — |\n");
        assert!(table.html().into_string().contains(">&lt;b&gt;|</td>"));
    }
}
