//! Which outputs get a wallpaper or a saver.

use wayland_client::protocol::wl_output::WlOutput;

use super::Output;
use crate::config::MonitorNames;
use crate::geometry::Rect;
use crate::platform::claim::Claim;

pub fn names(outputs: &[Output]) -> Vec<MonitorNames> {
    outputs.iter().map(|output| output.names.clone()).collect()
}

/// The outputs that a claim is for, each with the part of it that is claimed.
pub fn claimed<'a>(claim: &Claim, outputs: &'a [Output]) -> Vec<(&'a WlOutput, Rect)> {
    let chosen = match &claim.monitor {
        Some(monitor) => monitor.place_among(&names(outputs)).map(|place| &outputs[place..=place]),
        None if claim.is_everywhere() => Some(outputs),
        None => outputs.get(..1),
    };
    let place = |output: &'a Output| {
        let size = output.logical_size();
        (&output.proxy, claim.geometry.place(size, size, 0))
    };
    chosen.unwrap_or_default().iter().filter(|output| output.is_known).map(place).collect()
}

/// Those of them on which it overlaps no later claim.
pub fn left_to(claim: &Claim, later: &[Claim], outputs: &[Output]) -> Vec<WlOutput> {
    let mut places = claimed(claim, outputs);
    for (taken_output, taken) in later.iter().flat_map(|claim| claimed(claim, outputs)) {
        places.retain(|&(output, area)| output != taken_output || area.clip(taken).is_none());
    }
    places.into_iter().map(|(output, _)| output.clone()).collect()
}
