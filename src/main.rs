mod catalog;
mod maze;
#[cfg(test)]
mod testing;
fn main() {}
