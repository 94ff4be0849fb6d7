# The managed node groups of terraform-aws-modules/eks/aws. Version 21 renamed two arguments, and both spellings work.

variable "create" { default = true }
variable "name" { default = null }
variable "cluster_name" { default = null }
variable "kubernetes_version" { default = null }
variable "cluster_version" { default = null }
variable "subnet_ids" { default = [] }
variable "eks_managed_node_groups" { default = {} }
variable "eks_managed_node_group_defaults" { default = {} }

locals {
  version = var.kubernetes_version != null ? var.kubernetes_version : var.cluster_version
  groups = {
    for key, group in coalesce(var.eks_managed_node_groups, {}) : key => merge(var.eks_managed_node_group_defaults, group)
    if var.create
  }
}

resource "aws_eks_cluster" "this" {
  count = var.create ? 1 : 0
  name  = var.name != null ? var.name : var.cluster_name
}

module "eks_managed_node_group" {
  source   = "terraform-aws-modules/eks/aws//modules/eks-managed-node-group"
  for_each = local.groups

  create                     = try(each.value.create, true)
  cluster_name               = aws_eks_cluster.this[0].name
  name                       = try(coalesce(each.value.name), each.key)
  use_name_prefix            = try(each.value.use_name_prefix, true)
  subnet_ids                 = try(coalesce(each.value.subnet_ids), var.subnet_ids)
  min_size                   = try(each.value.min_size, 1)
  max_size                   = try(each.value.max_size, 3)
  desired_size               = try(each.value.desired_size, 1)
  instance_types             = try(each.value.instance_types, null)
  capacity_type              = try(each.value.capacity_type, "ON_DEMAND")
  ami_type                   = try(each.value.ami_type, null)
  ami_release_version        = try(each.value.ami_release_version, null)
  kubernetes_version         = try(each.value.kubernetes_version, each.value.cluster_version, local.version)
  force_update_version       = try(each.value.force_update_version, null)
  use_custom_launch_template = try(each.value.use_custom_launch_template, true)
  disk_size                  = try(each.value.disk_size, null)
  iam_role_arn               = try(each.value.iam_role_arn, null)
  labels                     = try(each.value.labels, null)
  taints                     = try(each.value.taints, {})
  update_config              = try(each.value.update_config, { max_unavailable_percentage = 33 })
  timeouts                   = try(each.value.timeouts, null)
}

output "cluster_name" { value = one(aws_eks_cluster.this[*].name) }
output "cluster_version" { value = local.version }
output "eks_managed_node_groups" { value = module.eks_managed_node_group }
