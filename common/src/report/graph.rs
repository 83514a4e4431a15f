//! A value over the course of a game, laid out for drawing.

/// A graph with Black's advantage upwards.
#[derive(Clone, Debug)]
pub struct Graph {
    /// Its heading.
    pub title: &'static str,
    /// Before the first move, and after each. Black is ahead above zero.
    pub values: Vec<f32>,
    /// The value at the top edge; that at the bottom is its negative.
    pub reach: f32,
    /// For the top, the middle and the bottom.
    pub labels: [String; 3],
}

impl Graph {
    pub(super) const LEFT: f32 = 56.0;
    pub(super) const WIDTH: f32 = 732.0;
    pub(super) const TOP: f32 = 10.0;
    pub(super) const HEIGHT: f32 = 160.0;

    /// A graph of Black's lead, with a scale that fits it.
    pub fn of_lead(title: &'static str, values: Vec<f32>) -> Graph {
        let largest = values.iter().fold(1.0, |largest: f32, lead| largest.max(lead.abs()));
        let reach = (largest / 5.0).ceil() * 5.0;
        Graph {
            title,
            values,
            reach,
            labels: [format!("B+{reach}"), "0".into(), format!("W+{reach}")],
        }
    }

    /// A graph of Black's chances, given from 0 to 1.
    pub fn of_win_rate(title: &'static str, rates: impl Iterator<Item = f32>) -> Graph {
        let values = rates.map(|rate| rate - 0.5).collect();
        Graph { title, values, reach: 0.5, labels: ["100%", "50%", "0%"].map(String::from) }
    }

    pub(super) fn x(&self, number: &usize) -> f32 {
        let moves = self.values.len().max(2) - 1;
        tenths(Graph::LEFT + Graph::WIDTH * *number as f32 / moves as f32)
    }

    pub(super) fn y(&self, number: &usize) -> f32 {
        let value = self.values.get(*number).map_or(0.0, |value| value / self.reach);
        tenths(Graph::TOP + Graph::HEIGHT * (1.0 - value) / 2.0)
    }

    /// The curve's points, as SVG lists them.
    pub(super) fn curve(&self) -> String {
        (0..self.values.len()).map(|n| format!("{},{} ", self.x(&n), self.y(&n))).collect()
    }

    /// The heights of the three rules, with their labels.
    pub(super) fn rules(&self) -> impl Iterator<Item = (f32, &String)> {
        [0.0, 0.5, 1.0].map(|part| Graph::TOP + Graph::HEIGHT * part).into_iter().zip(&self.labels)
    }

    /// Round move numbers for the axis.
    pub(super) fn ticks(&self) -> impl Iterator<Item = usize> {
        let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
        let step = steps.find(|step| self.values.len() <= 12 * step).unwrap_or(1);
        (0..self.values.len()).step_by(step)
    }
}

fn tenths(x: f32) -> f32 {
    (x * 10.0).round() / 10.0
}
