## Timers. Each is the rest of a sentence whose subject is an object.

timer = { $object } { $what }
timer-min-ready = counts a pod as available, after minReadySeconds
timer-toleration = is evicted, as its toleration runs out
timer-job-deadline = fails at its activeDeadlineSeconds
timer-job-ttl = is deleted, after ttlSecondsAfterFinished
timer-progress-deadline = passes its progress deadline
timer-unreachable = is found to be unreachable
timer-no-execute = gets its NoExecute taint
timer-pod-deadline = is killed at its activeDeadlineSeconds
timer-memory-pressure = loses its memory-pressure taint
timer-health-check = fails its health check, and its group replaces it
timer-update-fails = fails its group's version update, unless it is empty by then
timer-terminated = is terminated, whatever its pods' budgets say
timer-rebalance = replaces a node to even out its zones
timer-group-gone = is gone, and its name is free again
timer-force-detach = is detached by force from its failed node
timer-scale-down = is removed by the autoscaler, if it stays unneeded
timer-drained = is drained and removed by the autoscaler
timer-given-up = is given up on by the autoscaler, unless its pods have left
timer-delay-over = is removed by the autoscaler, despite its delay-deletion annotation
timer-startup-taint = counts as unready, if it still has its startup taint
timer-backed-off = is backed off by the autoscaler, unless its new nodes have come
timer-old-enough-to-add = is old enough for the autoscaler to add a node for it
timer-looked-at = is looked at by the autoscaler
timer-overlooked = has been terminating for so long that the autoscaler overlooks it
timer-cool-down = ends its cool-down, and the autoscaler may shrink it
timer-old-enough-to-evict = is old enough for the autoscaler to evict
timer-looked-at-again = is looked at again by the autoscaler
timer-tried-again = is tried again by the autoscaler
timer-template = becomes a model for the autoscaler's new nodes

## Who removed a node

remover-autoscaler = the autoscaler
remover-group = the Auto Scaling group
remover-person = a person

## Assumptions

assumed-no-groups = The autoscaler can add nodes only to a node group, and a pod was Pending while there was none. If your cluster has groups, describe each with a NodeGroup.
assumed-rebalance = An Auto Scaling group rebalances 2 minutes after one of its zones has two nodes more than another, or a node stands outside its zones. AWS documents neither figure.
assumed-group-nodes = A group's nodes run the EBS driver, report 92.5% of their instance type's memory, and hold no system pods (aws-node, kube-proxy, CoreDNS) unless the input has them.
assumed-gpu = A GPU node is taken to run the NVIDIA device plugin, so it offers nvidia.com/gpu.
assumed-deleted-node = Deleting a group's Node ends its machine, so the group replaces it. On EKS the machine runs on, and is replaced only once it is terminated.
assumed-shared-ebs-disk = A { $mode } claim of the class { $class } gets a disk here. The real EBS driver refuses that mode, and the claim and its Pods stay Pending. Use ReadWriteOnce, or a file system such as EFS.
assumed-failed-node = An Auto Scaling group replaces a failed node after 5 minutes. AWS promises no time.
assumed-spot = Spot nodes are never interrupted, and are priced as on-demand ones.
assumed-self-managed = eksctl's self-managed nodeGroups are treated as managed ones: their nodes carry EKS's labels, and are drained when the group shrinks.
assumed-region = The ClusterConfig names no region, so it is in eksctl's default, us-west-2.
assumed-zones = The ClusterConfig lists no availabilityZones. eksctl picks them at random; here they are { $zones }.
assumed-first-type = Node group { $group } lists several instance types, and always gets the first, { $instance }.
assumed-default-type = Node group { $group } names no instance type, so it has EKS's default, t3.medium.
assumed-tracked-by-name = Terraform's { $resource } is tracked by name only, and makes nothing in the cluster.
assumed-resource-first-type = { $address } lists several instance types. All its nodes are taken to be of the first.
assumed-launch-template = Of the launch template of { $address }, only the instance type is read. Its nodes are { $instance }.
assumed-autoscaler = Deployment { $name } is taken to run Cluster Autoscaler 1.34, whatever its image's version and whether or not its pod has a node.
assumed-discovering-autoscaler = Deployment { $name } is taken to run Cluster Autoscaler 1.34, whatever its image's version and whether or not its pod has a node, and to find every node group.
assumed-starter = The input has no nodes, so it runs on a starter cluster: one m5.xlarge in each of three zones.
assumed-starter-with-class = The input has no nodes, so it runs on a starter cluster: one m5.xlarge in each of three zones, and a default EBS class, skewlab-default.
assumed-namespace = Namespace { $name } is not in the input. It is taken to exist, with no labels, quota or limits.
assumed-service-accounts =
    { $count ->
        [one] Taken to exist, though not in the input: { $count } service account.
       *[other] Taken to exist, though not in the input: { $count } service accounts.
    }
assumed-priority-class = The built-in priority class { $name } is taken to exist.
assumed-class-from-pods = { $kind } { $name } is not in the input, and is rebuilt from the pods that have it.
assumed-replica-sets =
    { $count ->
        [one] Rebuilt from the pods that name them, and sized to match: { $count } ReplicaSet.
       *[other] Rebuilt from the pods that name them, and sized to match: { $count } ReplicaSets.
    }
assumed-revision = StatefulSet { $name } has pods of a revision that is not in the input. Its template is rebuilt from those pods.
assumed-no-owner =
    { $count ->
        [one] The input lacks the owner of { $count } pod. Such a pod is replaced from its own spec; a DaemonSet's or a mirror pod, only on its own node.
       *[other] The input lacks the owner of { $count } pods. Such a pod is replaced from its own spec; a DaemonSet's or a mirror pod, only on its own node.
    }
assumed-volume-in-zone = The volume of claim { $claim } is not in the input. It is taken to be a disk in { $zone }, where its pod was placed.
assumed-volume-anywhere = The volume of claim { $claim } is not in the input. It is taken to be reachable from every node.
assumed-no-class = StorageClass { $name } is named but not in the input, so it is taken to be absent: no disk can be made from it.
assumed-relabelled = Node { $node } has had its zone label changed. The scheduler believes the label, but the machine is taken to stay where it was, and cannot attach EBS disks of another zone. sim move-node moves a machine.
assumed-provisioner = Skewlab does not know the provisioner { $name }. Its volumes are taken to be reachable from every node that their class allows.
assumed-no-zone = Class { $name } makes zonal disks, but the nodes have no zone label, so its disks are not tied to a zone.
assumed-no-disk-limit = The input has no CSINode, so a node is taken to attach any number of disks.
assumed-node-name = A pod with nodeName skips the scheduler, and is taken to run there. A real kubelet would fail it if it did not fit the node or match its labels.
assumed-no-scheduler = No scheduler named { $name } is taken to run, so its pods stay Pending.
assumed-cron-job = CronJob { $namespace }/{ $name } does not fire by itself. Run it with: kubectl create job NAME -n { $namespace } --from=cronjob/{ $name }
assumed-no-hpa = HorizontalPodAutoscaler { $name } is not modelled: its target keeps the replicas that it is given.
assumed-passed-over = Passed over, as they do not affect placement: { $kinds }.

## Why a node was removed

removed-node-deleted = its Node was deleted
removed-terminated = its instance was terminated
removed-unhealthy = it failed its health check
removed-unneeded = it was unneeded for { $time }
removed-empty = it was empty for { $time }
removed-scale-in = the group has more nodes than its desired size
removed-rebalance = the group's zones were uneven (AZRebalance)
removed-upgrade = a version update replaced it
removed-group-deleted = the group is being deleted
removed-drain-ran-out = { $why }, and its drain ran out after { $minutes } minutes
