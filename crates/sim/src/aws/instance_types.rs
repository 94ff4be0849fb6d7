//! EC2 instance types, and what an EKS node of each offers to pods.

use std::sync::LazyLock;

use skewlab_api::{CPU, EPHEMERAL_STORAGE, MEMORY, PODS, Quantity, ResourceList};

const MIB: i64 = 1 << 20;
/// The memory that the EKS image reserves, in all and for each pod that has an address.
const RESERVED_MIB: i64 = 255;
const RESERVED_MIB_PER_POD: i64 = 11;
const EVICTION_THRESHOLD_MIB: i64 = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct InstanceType {
    pub name: &'static str,
    pub arch: &'static str,
    pub vcpus: u32,
    /// As advertised.
    pub memory_mib: u32,
    pub gpus: u32,
    /// How many pods its network interfaces have addresses for.
    pub addressable_pods: u32,
    /// How many EBS disks pods can attach.
    pub disk_slots: u32,
    /// On demand, in us-east-1.
    pub usd_per_hour: f64,
}

static ALL: LazyLock<Vec<InstanceType>> =
    LazyLock::new(|| include_str!("instance-types.csv").lines().skip(1).filter_map(InstanceType::parse).collect());

impl InstanceType {
    pub fn all() -> &'static [Self] {
        &ALL
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().find(|each| each.name == name)
    }

    fn parse(row: &'static str) -> Option<Self> {
        let mut cells = row.split(',');
        let (name, arch) = (cells.next()?, cells.next()?);
        let mut number = || cells.next()?.parse().ok();
        let (vcpus, memory_mib, gpus) = (number()?, number()?, number()?);
        let (addressable_pods, disk_slots) = (number()?, number()?);
        let usd_per_hour = cells.next()?.parse().ok()?;
        Some(Self { name, arch, vcpus, memory_mib, gpus, addressable_pods, disk_slots, usd_per_hour })
    }

    pub fn capacity(&self, disk_gib: u32) -> ResourceList {
        self.resources(i64::from(self.vcpus) * 1000, self.visible_mib(), i64::from(disk_gib) * 1024)
    }

    /// The capacity, less what the EKS image reserves and the kubelet's eviction thresholds.
    pub fn allocatable(&self, disk_gib: u32) -> ResourceList {
        let cores = i64::from(self.vcpus);
        // 6% of the first core, 1% of the second, 0.5% of the next two, and 0.25% of the rest.
        let reserved_cpu = 60 + 10 * (cores - 1).clamp(0, 1) + 5 * (cores - 2).clamp(0, 2) + 5 * (cores - 4).max(0) / 2;
        let reserved_mib = RESERVED_MIB_PER_POD * i64::from(self.addressable_pods) + RESERVED_MIB;
        // The kubelet evicts below 10% of the disk, and 1 GiB is reserved.
        let disk_mib = (i64::from(disk_gib) * 1024 * 9 / 10 - 1024).max(0);
        self.resources(
            cores * 1000 - reserved_cpu,
            self.visible_mib() - reserved_mib - EVICTION_THRESHOLD_MIB,
            disk_mib,
        )
    }

    /// The hypervisor and the kernel keep some memory. Karpenter's estimate of 7.5% errs on the safe side.
    fn visible_mib(&self) -> i64 {
        i64::from(self.memory_mib) * 925 / 1000
    }

    fn resources(&self, millicores: i64, memory_mib: i64, disk_mib: i64) -> ResourceList {
        let pods = self.addressable_pods.min(if self.vcpus < 30 { 110 } else { 250 });
        let gpus = (self.gpus > 0).then(|| ("nvidia.com/gpu", Quantity::from_units(self.gpus.into())));
        let always = [
            (CPU, Quantity::from_milli(millicores)),
            (MEMORY, Quantity::from_bytes(memory_mib * MIB)),
            (EPHEMERAL_STORAGE, Quantity::from_bytes(disk_mib * MIB)),
            (PODS, Quantity::from_units(pods.into())),
        ];
        always.into_iter().chain(gpus).map(|(name, amount)| (name.into(), amount)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_of_the_table_is_read() {
        assert_eq!(InstanceType::all().len(), include_str!("instance-types.csv").lines().count() - 1);
    }

    #[test]
    fn allocatable_follows_the_eks_image() {
        let offers = |name| {
            let allocatable = InstanceType::named(name).unwrap().allocatable(20);
            [CPU, MEMORY, PODS, EPHEMERAL_STORAGE].map(|resource| allocatable[resource].to_string())
        };
        assert_eq!(offers("m5.large"), ["1930m", "6903Mi", "29", "17Gi"]);
        assert_eq!(offers("m5.xlarge")[0], "3920m");
        assert_eq!(offers("m5.2xlarge")[0], "7910m");
        // The memory is reserved for 234 pods, although only 110 may run.
        assert_eq!(offers("m5.4xlarge")[..3], ["15890m", "57691Mi", "110"]);
        assert_eq!(offers("g5.12xlarge")[2], "250");
    }
}
