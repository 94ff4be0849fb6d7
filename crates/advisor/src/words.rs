//! Small pieces of plain English.

use skewlab_api::{CPU, EPHEMERAL_STORAGE, MEMORY, Quantity, STORAGE};
use skewlab_scheduler::Plugin;

/// An amount with its unit, to be read at a glance: `3.92 CPU`, `14.19 GiB`, `2`.
pub fn amount(resource: &str, quantity: Quantity) -> String {
    let trimmed = |number: String| number.trim_end_matches('0').trim_end_matches('.').to_owned();
    if resource == CPU {
        return format!("{} CPU", trimmed(format!("{:.3}", quantity.milli() as f64 / 1000.0)));
    }
    let bytes = quantity.value();
    if ![MEMORY, EPHEMERAL_STORAGE, STORAGE].contains(&resource) && !resource.starts_with("hugepages-") {
        return bytes.to_string();
    }
    let power = (bytes.max(1).ilog2() / 10).min(4);
    let unit = ["B", "KiB", "MiB", "GiB", "TiB"][power as usize];
    format!("{} {unit}", trimmed(format!("{:.2}", bytes as f64 / (1_i64 << (10 * power)) as f64)))
}

/// What a scoring plugin favours, to follow "it scores higher for".
pub fn plugin_purpose(plugin: Plugin) -> &'static str {
    match plugin {
        Plugin::TaintToleration => "fewer PreferNoSchedule taints",
        Plugin::NodeAffinity => "the pod's preferred node affinity",
        Plugin::NodeResourcesFit => "how full its CPU and memory would be",
        Plugin::PodTopologySpread => "spreading the pod away from its siblings",
        Plugin::InterPodAffinity => "preferred affinity to other pods",
        Plugin::NodeResourcesBalancedAllocation => "balance between CPU and memory",
        Plugin::ImageLocality => "having the image already",
        _ => plugin.name(),
    }
}

pub(crate) fn count(number: impl TryInto<usize>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(0);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `a, b and c`, cut short after a few.
pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    const SHOWN: usize = 4;
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > SHOWN {
        let more = format!("{} more", items.len() - SHOWN + 1);
        items.splice(SHOWN - 1.., [more]);
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_read_at_a_glance() {
        let said = |resource, text: &str| amount(resource, text.parse().unwrap());
        assert_eq!([said(CPU, "3920m"), said(CPU, "10"), said(CPU, "0")], ["3.92 CPU", "10 CPU", "0 CPU"]);
        assert_eq!(
            [said(MEMORY, "14879336Ki"), said(MEMORY, "100Mi"), said(MEMORY, "0")],
            ["14.19 GiB", "100 MiB", "0 B"]
        );
        assert_eq!(said("nvidia.com/gpu", "2"), "2");
    }
}
