//! Sums figures up, and prints them as Markdown.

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

/// A cost, which should be at most this multiple of the other's.
pub fn share_row(work: &str, unit: &str, figures: [f64; 2], most: f64) {
    let ratio = figures[0] / figures[1];
    comparison(work, unit, figures, format!("{ratio:.2} | {most} | {}", verdict(ratio <= most)));
}

/// A cost that has no target.
pub fn ratio_row(work: &str, unit: &str, figures: [f64; 2]) {
    comparison(work, unit, figures, format!("{:.3} | |", figures[0] / figures[1]));
}

/// Something that should be at least so many times better than the other.
pub fn gain_row(work: &str, unit: &str, figures: [f64; 2], gain: f64, least: f64) {
    comparison(work, unit, figures, format!("{gain:.1}x | {least}x | {}", verdict(gain >= least)));
}

/// A figure that stands alone, and should not pass a limit.
pub fn limit_row(work: &str, unit: &str, ours: f64, most: f64) {
    println!("| {work} | {} | | | {most} | {} |", figure(ours, unit), verdict(ours <= most));
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values = Vec::from_iter(values);
    values.iter().sum::<f64>() / values.len() as f64
}

/// The value that this many in a hundred lie below.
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
