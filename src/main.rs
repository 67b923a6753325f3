mod catalog;
mod maze;
mod paint;
mod show;
#[cfg(test)]
mod testing;
fn main() {}
