//! Summarises figures, and prints them as a Markdown table.

pub fn heading() {
    println!("| Work | maze | The other | Ratio | Target | Met |");
    println!("| --- | --- | --- | --- | --- | --- |");
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "yes" } else { "**no**" }
}

fn figure(value: f64, unit: &str) -> String {
    let decimals = if value < 10.0 { 2 } else { usize::from(value < 100.0) };
    format!("{value:.decimals$} {unit}").trim_end().into()
}

fn comparison(work: &str, unit: &str, figures: [f64; 2], rest: String) {
    let [ours, theirs] = figures.map(|value| figure(value, unit));
    println!("| {work} | {ours} | {theirs} | {rest} |");
}

/// Prints a row for a cost that should be at most `most` times the other program's cost.
pub fn share_row(work: &str, unit: &str, figures: [f64; 2], most: f64) {
    let ratio = figures[0] / figures[1];
    comparison(work, unit, figures, format!("{ratio:.2} | {most} | {}", verdict(ratio <= most)));
}

/// Prints a row for a cost that has no target.
pub fn ratio_row(work: &str, unit: &str, figures: [f64; 2]) {
    comparison(work, unit, figures, format!("{:.3} | |", figures[0] / figures[1]));
}

/// Prints a row for a figure that should be at least `least` times better than the other program's.
pub fn gain_row(work: &str, unit: &str, figures: [f64; 2], gain: f64, least: f64) {
    comparison(work, unit, figures, format!("{gain:.1}x | {least}x | {}", verdict(gain >= least)));
}

/// Prints a row for a figure that has no rival and should not exceed `most`.
pub fn limit_row(work: &str, unit: &str, ours: f64, most: f64) {
    println!("| {work} | {} | | | {most} | {} |", figure(ours, unit), verdict(ours <= most));
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values = Vec::from_iter(values);
    values.iter().sum::<f64>() / values.len() as f64
}

/// The value below which `percent` percent of the values lie.
pub fn percentile(percent: usize, values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() * percent / 100]
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    percentile(50, values)
}

pub fn highest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(0.0, f64::max)
}

/// The mean of each column.
pub fn means<const N: usize>(rows: impl IntoIterator<Item = [f64; N]>) -> [f64; N] {
    let rows = Vec::from_iter(rows);
    std::array::from_fn(|column| mean(rows.iter().map(|row| row[column])))
}
