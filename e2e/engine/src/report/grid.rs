//! The grid of skills by project.

use std::collections::BTreeSet;

use maud::{Markup, html};
use timetrial::text::{Table, plain, truncate};

use super::facts::{Facts, SessionFacts};
use crate::results::Scorecard;

/// As many columns as fit a phone.
const COLUMNS: usize = 9;
/// With more projects than this, the table of skills says more than a grid would.
const MAX_PROJECTS: usize = 5 * COLUMNS;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Forbidden,
    Missing,
    Unexpected,
    Delivered,
}

impl Mark {
    /// The worst first.
    const ALL: [Self; 4] = [Self::Forbidden, Self::Missing, Self::Unexpected, Self::Delivered];

    fn skills(self, card: &Scorecard) -> &[String] {
        match self {
            Self::Forbidden => &card.added.forbidden_found,
            Self::Missing => &card.missing_skills,
            Self::Unexpected => &card.unexpected_skills,
            Self::Delivered => &card.matched_skills,
        }
    }

    fn look(self) -> Look {
        let (sign, tone, meaning) = match self {
            Self::Forbidden => ("!", "bad", "forbidden, and came"),
            Self::Missing => ("✗", "bad", "expected, and missing"),
            Self::Unexpected => ("+", "warn", "came, not expected"),
            Self::Delivered => ("✓", "good", "expected, and came"),
        };
        Look { sign, tone, meaning }
    }
}

struct Look {
    sign: &'static str,
    tone: &'static str,
    meaning: &'static str,
}

pub(super) struct Grid<'a>(Vec<&'a [SessionFacts]>);

impl<'a> Grid<'a> {
    /// `None` if it would be empty, or too large to read.
    pub fn new(facts: &'a Facts) -> Option<Self> {
        let projects: Vec<_> = facts.by_project().collect();
        (projects.len() <= MAX_PROJECTS && !skills(&projects).is_empty()).then_some(Self(projects))
    }

    pub fn legend() -> String {
        let marks = Mark::ALL.into_iter().rev().map(Mark::look).map(|look| format!("{} {}", look.sign, look.meaning));
        marks.collect::<Vec<_>>().join("; ") + ". Of repeated sessions, the worst is shown."
    }

    pub fn tables(&self) -> Vec<Table> {
        let table = |projects: &[&[SessionFacts]]| {
            let mut table =
                Table::new(["Skill"].into_iter().chain(projects.iter().map(|repeats| repeats[0].entry.project())));
            for skill in skills(projects) {
                let signs = projects.iter().map(|repeats| mark(repeats, skill).map_or("", |mark| mark.look().sign));
                table.row([skill.as_str()].into_iter().chain(signs));
            }
            table
        };
        self.0.chunks(COLUMNS).map(table).filter(|table| !table.is_empty()).collect()
    }

    pub fn html(&self) -> Markup {
        html! { @for projects in self.0.chunks(COLUMNS).filter(|projects| !skills(projects).is_empty()) {
            div.skills role="table" style={ "--columns: " (projects.len()) } {
                div role="row" {
                    span role="columnheader" { "Skill" }
                    @for repeats in projects { span.upright role="columnheader" { (plain(&truncate(repeats[0].entry.project(), 28))) } }
                }
                @for skill in skills(projects) { div role="row" {
                    span role="rowheader" { (plain(skill)) }
                    @for repeats in projects {
                        @if let Some(look) = mark(repeats, skill).map(Mark::look) {
                            span class={ "mark " (look.tone) } role="cell" title=(look.meaning) { (look.sign) }
                        } @else { span role="cell" {} }
                    }
                } }
            }
        } }
    }
}

fn cards(repeats: &[SessionFacts]) -> impl Iterator<Item = &Scorecard> {
    repeats.iter().filter_map(|session| session.card.as_ref())
}

fn skills<'a>(projects: &[&'a [SessionFacts]]) -> BTreeSet<&'a String> {
    let cards = projects.iter().flat_map(|repeats| cards(repeats));
    cards.flat_map(|card| Mark::ALL.into_iter().flat_map(|mark| mark.skills(card))).collect()
}

fn mark(repeats: &[SessionFacts], skill: &String) -> Option<Mark> {
    Mark::ALL.into_iter().find(|mark| cards(repeats).any(|card| mark.skills(card).contains(skill)))
}
