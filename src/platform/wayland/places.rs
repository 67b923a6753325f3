//! Which outputs get a wallpaper or a saver.

use wayland_client::protocol::wl_output::WlOutput;

use super::OutputInfo;
use crate::config::MonitorNames;
use crate::geometry::Rect;
use crate::platform::claim::Claim;

pub fn names(outputs: &[OutputInfo]) -> Vec<MonitorNames> {
    outputs.iter().map(|output| output.names.clone()).collect()
}

/// The outputs that a claim is for, each with the part of it that is claimed.
pub fn claimed<'a>(claim: &Claim, outputs: &'a [OutputInfo]) -> Vec<(&'a WlOutput, Rect)> {
    let chosen = match &claim.monitor {
        Some(monitor) => monitor.index_in(&names(outputs)).map(|place| &outputs[place..=place]),
        None if claim.is_everywhere() => Some(outputs),
        None => outputs.get(..1),
    };
    let place = |output: &'a OutputInfo| {
        let size = output.logical_size();
        (&output.proxy, claim.geometry.place(size, size, 0))
    };
    chosen.unwrap_or_default().iter().filter(|output| output.is_described).map(place).collect()
}

/// The claimed outputs on which `claim` overlaps none of the `later` claims.
pub fn remaining_outputs(claim: &Claim, later: &[Claim], outputs: &[OutputInfo]) -> Vec<WlOutput> {
    let mut places = claimed(claim, outputs);
    for (taken_output, taken) in later.iter().flat_map(|claim| claimed(claim, outputs)) {
        places.retain(|&(output, area)| output != taken_output || area.clip(taken).is_none());
    }
    places.into_iter().map(|(output, _)| output.clone()).collect()
}
