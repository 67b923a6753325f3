//! Integers as X programs take them, times that cannot overflow, and easing.

/// Decimal, or hex after `0x`, with a sign or without.
pub fn integer(text: &str) -> Option<i128> {
    let text = text.trim();
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (digits, radix) = match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(hex) => (hex, 16),
        None => (digits, 10),
    };
    let size =
        i128::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with(['-', '+']))?;
    Some(if text.starts_with('-') { -size } else { size })
}

/// Saturates, at 584 years.
pub fn nanos(count: u128) -> std::time::Duration {
    std::time::Duration::from_nanos(count.try_into().unwrap_or(u64::MAX))
}

/// From 0 to 1 as the share goes, starting and ending at rest.
pub fn eased(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The nearest of so many equal steps from 0 to 1.
pub fn in_steps(share: f32, steps: u8) -> f32 {
    (share * f32::from(steps)).round() / f32::from(steps)
}
