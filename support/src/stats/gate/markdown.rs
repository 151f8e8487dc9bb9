//! A comparison as Markdown: the verdict first, and short enough for a comment on a pull request.

use super::{Comparison, Family, Outcome, Row, Section, Side};
use crate::text::{Table, count, markdown, markdown_prose, or_absent, truncate};

/// GitHub refuses a comment of more than 65,536 characters. The rest is for what a workflow puts around this.
const MOST_BYTES: usize = 60_000;
const LONGEST_ITEM: usize = 400;
const LONGEST_NAME: usize = 200;
const TITLES: [&str; 6] = ["A", "B", "Delta", "Delta %", "B ÷ A (95% interval)", "Verdict"];

impl Comparison {
    /// The page. If it would be too long, each table keeps the rows that rose most, and each list its first items.
    pub fn markdown(&self) -> String {
        let mut pages = [usize::MAX, 100, 30, 10, 3].into_iter().map(|most| self.page(most));
        pages.find(|page| page.len() <= MOST_BYTES).unwrap_or_else(|| self.head(10) + "\n`--json` has the tables.\n")
    }

    fn head(&self, most: usize) -> String {
        let title = match self.outcome() {
            Outcome::Pass => "Passed: nothing is past its limit",
            Outcome::Regression => "Regression: B is past the limit",
            Outcome::CannotJudge => "Cannot judge: the runs do not hold what the limit needs",
            Outcome::NotComparable => "Not comparable: nothing was judged",
            Outcome::NoBaseline => "No baseline: nothing was judged",
            Outcome::NoLimit => "Compared, with no limit set",
        };
        let reasons = self.reasons();
        let gap = if reasons.is_empty() { "" } else { "\n" };
        format!("# {title}\n{gap}{}", bullets(&reasons, most))
    }

    fn page(&self, most: usize) -> String {
        let mut page = self.head(most);
        if !self.trends.is_empty() {
            let trends: Vec<&str> = self.trends.iter().map(|trend| trend.text.as_str()).collect();
            page += &format!("\n## Over time\n\n{}", bullets(&trends, most));
        }
        let sides = ["A", "B"].iter().zip(&self.sides).map(|(side, name)| format!("{side}: {name}"));
        let about: Vec<String> = sides.chain(self.remarks.iter().cloned()).collect();
        page += &format!("\n## The runs\n\n{}", bullets(&about, most));
        page.extend(self.sections.iter().map(|section| section.markdown(most)));
        for (title, items) in &self.lists {
            let list = if items.is_empty() { "None.\n".to_owned() } else { bullets(items, most) };
            page += &format!("\n## {title}\n\n{list}");
        }
        page
    }
}

fn bullets(items: &[impl AsRef<str>], most: usize) -> String {
    let shown =
        items.iter().take(most).map(|item| format!("- {}\n", markdown_prose(&truncate(item.as_ref(), LONGEST_ITEM))));
    shown.chain((items.len() > most).then(|| format!("- and {} more\n", items.len() - most))).collect()
}

impl Section {
    fn markdown(&self, most: usize) -> String {
        let mut rows: Vec<&Row> = self.rows.iter().collect();
        let mut rest = String::new();
        if rows.len() > most {
            let rise = |row: &Row| row.ratio.map_or(0.0, |ratio| ratio.interval.map_or(ratio.estimate, |[low, _]| low));
            rows.sort_by(|a, b| rise(b).total_cmp(&rise(a)));
            rest = format!("\nThese rose most. `--json` has the other {}.\n", rows.len() - most);
        }
        let mut table = Table::new(std::iter::once(self.column).chain(TITLES));
        rows.iter().take(most).for_each(|row| table.row(self.cells(row)));
        let (title, body) = (markdown(&truncate(&self.title, LONGEST_NAME)), table.markdown() + &rest);
        match self.family {
            Family::Wholes => format!("\n## {title}\n\n{body}"),
            Family::Parts => {
                let rows = count(self.rows.len(), &self.column.to_lowercase());
                format!("\n## {title}\n\n<details><summary>{rows}</summary>\n\n{body}\n</details>\n")
            }
        }
    }

    fn cells(&self, row: &Row) -> [String; 7] {
        let side = |side: Side| format!("{} (n={})", self.unit.format(side.value), side.n);
        let both = row.a.zip(row.b).map(|(a, b)| (a.value, b.value));
        [
            truncate(&row.name, LONGEST_NAME),
            or_absent(row.a, side),
            or_absent(row.b, side),
            or_absent(both, |(a, b)| format!("{}{}", if b > a { "+" } else { "" }, self.unit.format(b - a))),
            or_absent(both.filter(|(a, _)| *a > 0.0), |(a, b)| format!("{:+.1}%", 100.0 * (b - a) / a)),
            or_absent(row.ratio, |ratio| ratio.to_string()),
            or_absent(row.verdict.clone(), |verdict| verdict),
        ]
    }
}
