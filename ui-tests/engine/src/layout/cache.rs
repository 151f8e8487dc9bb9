//! What has been worked out for a box. Taffy's own cache forgets everything whenever a box is measured in another
//! sizing mode, and a box that shrinks to fit is measured in one and laid out in the other.

use taffy::{AvailableSpace, LayoutInput, LayoutOutput, RequestedAxis, RunMode, Size};

/// A grid in a flex box in a grid asks about a dozen different questions of its items.
const MAX_MEASURES: usize = 24;

#[derive(Default)]
pub struct Cache {
    /// The request by which the box's content has its present places.
    layout: Option<(LayoutInput, LayoutOutput)>,
    measures: Vec<(LayoutInput, LayoutOutput)>,
}

/// A request without the parts that cannot change the answer.
fn key(inputs: &LayoutInput) -> LayoutInput {
    let known = inputs.known_dimensions;
    let space = |space, known: Option<f32>| known.map_or(space, AvailableSpace::Definite);
    let is_definite: Size<bool> =
        inputs.known_dimensions_are_definite.zip_map(known, |is_definite, known| is_definite || known.is_none());
    LayoutInput {
        available_space: inputs.available_space.zip_map(known, space),
        known_dimensions_are_definite: is_definite,
        axis: if inputs.run_mode == RunMode::PerformLayout { RequestedAxis::Both } else { inputs.axis },
        ..*inputs
    }
}

impl Cache {
    pub fn get(&self, inputs: &LayoutInput) -> Option<LayoutOutput> {
        let wanted = key(inputs);
        let entries = if inputs.run_mode == RunMode::PerformLayout { self.layout.as_slice() } else { &self.measures };
        entries.iter().rfind(|(known, _)| *known == wanted).map(|(_, output)| output.clone())
    }

    pub fn store(&mut self, inputs: &LayoutInput, output: LayoutOutput) {
        if inputs.run_mode == RunMode::PerformLayout {
            self.layout = Some((key(inputs), output));
            return;
        }
        if self.measures.len() == MAX_MEASURES {
            self.measures.remove(0);
        }
        self.measures.push((key(inputs), output));
    }

    pub fn forget_layout(&mut self) {
        self.layout = None;
    }

    pub fn clear(&mut self) {
        self.layout = None;
        self.measures.clear();
    }
}
