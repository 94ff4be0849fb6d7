# The node group of terraform-aws-modules/eks/aws//modules/eks-managed-node-group.

variable "create" {
  default  = true
  nullable = false
}
variable "cluster_name" { default = null }
variable "name" { default = "" }
variable "use_name_prefix" {
  default  = true
  nullable = false
}
variable "subnet_ids" { default = null }
variable "min_size" {
  default  = 1
  nullable = false
}
variable "max_size" {
  default  = 3
  nullable = false
}
variable "desired_size" {
  default  = 1
  nullable = false
}
variable "instance_types" { default = null }
variable "capacity_type" {
  default  = "ON_DEMAND"
  nullable = false
}
variable "ami_type" { default = null }
variable "ami_release_version" { default = null }
variable "kubernetes_version" { default = null }
variable "cluster_version" { default = null }
variable "force_update_version" { default = null }
variable "use_custom_launch_template" {
  default  = true
  nullable = false
}
variable "disk_size" { default = null }
variable "iam_role_arn" { default = null }
variable "labels" { default = null }
variable "taints" { default = {} }
variable "update_config" { default = { max_unavailable_percentage = 33 } }
variable "timeouts" { default = null }

resource "aws_eks_node_group" "this" {
  count = var.create ? 1 : 0

  cluster_name           = var.cluster_name
  node_group_name        = var.use_name_prefix ? null : var.name
  node_group_name_prefix = var.use_name_prefix ? "${var.name}-" : null
  node_role_arn          = coalesce(var.iam_role_arn, "arn:aws:iam::123456789012:role/eks-node-group")
  subnet_ids             = var.subnet_ids
  instance_types         = var.instance_types
  capacity_type          = var.capacity_type
  ami_type               = var.ami_type
  release_version        = var.ami_release_version
  version                = var.kubernetes_version != null ? var.kubernetes_version : var.cluster_version
  force_update_version   = var.force_update_version
  disk_size              = var.use_custom_launch_template ? null : var.disk_size
  labels                 = var.labels

  scaling_config {
    min_size     = var.min_size
    max_size     = var.max_size
    desired_size = var.desired_size
  }

  dynamic "taint" {
    for_each = coalesce(var.taints, {})
    content {
      key    = taint.value.key
      value  = try(taint.value.value, null)
      effect = taint.value.effect
    }
  }

  dynamic "update_config" {
    for_each = var.update_config[*]
    content {
      max_unavailable            = try(update_config.value.max_unavailable, null)
      max_unavailable_percentage = try(update_config.value.max_unavailable_percentage, null)
    }
  }

  dynamic "timeouts" {
    for_each = var.timeouts[*]
    content {
      create = try(timeouts.value.create, null)
      update = try(timeouts.value.update, null)
      delete = try(timeouts.value.delete, null)
    }
  }

  lifecycle {
    create_before_destroy = true
    ignore_changes        = [scaling_config[0].desired_size]
  }
}

output "node_group_id" { value = one(aws_eks_node_group.this[*].id) }
output "node_group_arn" { value = one(aws_eks_node_group.this[*].arn) }
output "node_group_status" { value = one(aws_eks_node_group.this[*].status) }
output "node_group_labels" { value = one(aws_eks_node_group.this[*].labels) }
output "node_group_taints" { value = one(aws_eks_node_group.this[*].taint) }
