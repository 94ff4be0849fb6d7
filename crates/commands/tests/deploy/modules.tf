provider "aws" {
  region = "us-east-1"
}

variable "zones" { default = 3 }
variable "chart" { default = "./store-1" }

data "aws_availability_zones" "available" {
  filter {
    name   = "opt-in-status"
    values = ["opt-in-not-required"]
  }
}

locals {
  azs = slice(data.aws_availability_zones.available.names, 0, 3)
}

module "vpc" {
  source  = "terraform-aws-modules/vpc/aws"
  version = "~> 6.0"

  name               = "prod"
  cidr               = "10.0.0.0/16"
  azs                = local.azs
  private_subnets    = [for index, zone in local.azs : cidrsubnet("10.0.0.0/16", 4, index)]
  enable_nat_gateway = true
}

module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "~> 21.0"

  name               = "prod"
  kubernetes_version = "1.34"
  vpc_id             = module.vpc.vpc_id
  subnet_ids         = module.vpc.private_subnets

  eks_managed_node_groups = {
    general = {}
    monitoring = {
      use_name_prefix = false
      subnet_ids      = slice(module.vpc.private_subnets, 0, var.zones)
      instance_types  = ["m5.large"]
      labels          = { role = "monitoring" }
      min_size        = 2
      max_size        = 5
      desired_size    = var.zones
    }
  }
}

resource "helm_release" "store" {
  name       = "store"
  chart      = var.chart
  timeout    = 45
  depends_on = [module.eks]

  set = [{ name = "endpoint", value = module.eks.cluster_endpoint }]
}
