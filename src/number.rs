//! Helpers for numbers: parsing integers as X programs do, times that cannot overflow, and easing.

/// Parses a decimal integer, or a hexadecimal integer after `0x`. A sign is optional.
pub fn integer(text: &str) -> Option<i128> {
    let text = text.trim();
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (digits, radix) = match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(hex) => (hex, 16),
        None => (digits, 10),
    };
    if digits.starts_with(['-', '+']) {
        return None;
    }
    let size = i128::from_str_radix(digits, radix).ok()?;
    Some(if text.starts_with('-') { -size } else { size })
}

/// A duration of `count` nanoseconds. It saturates at about 584 years.
pub fn nanos(count: u128) -> std::time::Duration {
    std::time::Duration::from_nanos(count.try_into().unwrap_or(u64::MAX))
}

/// The smoothstep curve: it rises from 0 to 1 as `share` does, and starts and ends slowly.
pub fn eased(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Rounds `share` to the nearest multiple of `1 / steps`.
pub fn in_steps(share: f32, steps: u8) -> f32 {
    (share * f32::from(steps)).round() / f32::from(steps)
}
