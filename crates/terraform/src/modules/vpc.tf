# The subnets of terraform-aws-modules/vpc/aws, under the addresses that it gives them.

variable "create_vpc" { default = true }
variable "cidr" { default = "10.0.0.0/16" }
variable "azs" { default = [] }
variable "private_subnets" { default = [] }
variable "public_subnets" { default = [] }
variable "intra_subnets" { default = [] }

resource "aws_vpc" "this" {
  count      = var.create_vpc ? 1 : 0
  cidr_block = var.cidr
}

resource "aws_subnet" "private" {
  count             = var.create_vpc ? length(var.private_subnets) : 0
  vpc_id            = aws_vpc.this[0].id
  cidr_block        = var.private_subnets[count.index]
  availability_zone = element(var.azs, count.index)
}

resource "aws_subnet" "public" {
  count             = var.create_vpc ? length(var.public_subnets) : 0
  vpc_id            = aws_vpc.this[0].id
  cidr_block        = var.public_subnets[count.index]
  availability_zone = element(var.azs, count.index)
}

resource "aws_subnet" "intra" {
  count             = var.create_vpc ? length(var.intra_subnets) : 0
  vpc_id            = aws_vpc.this[0].id
  cidr_block        = var.intra_subnets[count.index]
  availability_zone = element(var.azs, count.index)
}

output "vpc_id" { value = one(aws_vpc.this[*].id) }
output "vpc_cidr_block" { value = var.cidr }
output "azs" { value = var.azs }
output "private_subnets" { value = aws_subnet.private[*].id }
output "public_subnets" { value = aws_subnet.public[*].id }
output "intra_subnets" { value = aws_subnet.intra[*].id }
output "private_subnet_objects" { value = aws_subnet.private }
output "public_subnet_objects" { value = aws_subnet.public }
output "intra_subnet_objects" { value = aws_subnet.intra }
output "private_subnets_cidr_blocks" { value = var.private_subnets }
output "public_subnets_cidr_blocks" { value = var.public_subnets }
output "intra_subnets_cidr_blocks" { value = var.intra_subnets }
