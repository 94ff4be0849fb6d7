//! Functions of IPv4 address ranges.

use std::net::Ipv4Addr;

use super::{Arguments, Called};
use crate::Value;

#[derive(Clone, Copy)]
struct Range {
    first: u64,
    prefix: usize,
}

impl Range {
    fn parse(text: &str) -> Called<Self> {
        let parsed = text.split_once('/').and_then(|(address, prefix)| {
            let prefix = prefix.parse().ok().filter(|prefix| *prefix <= 32)?;
            Some(Self {
                first: u64::from(address.parse::<Ipv4Addr>().ok()?.to_bits()) >> (32 - prefix) << (32 - prefix),
                prefix,
            })
        });
        parsed.ok_or_else(|| format!("invalid CIDR address: {text}"))
    }

    fn size(self) -> u64 {
        1 << (32 - self.prefix)
    }

    /// The `number`th of the parts that a prefix longer by `bits` makes.
    fn part(self, bits: usize, number: u64) -> Called<Self> {
        if bits > 32 - self.prefix {
            return Err(format!("insufficient address space to extend prefix of {} by {bits}", self.prefix));
        }
        if number >> bits > 0 {
            return Err(format!("prefix extension of {bits} does not accommodate a subnet numbered {number}"));
        }
        Ok(Self { first: self.first + number * (self.size() >> bits), prefix: self.prefix + bits })
    }

    fn address(self) -> String {
        Ipv4Addr::from_bits(self.first as u32).to_string()
    }

    fn value(self) -> Value {
        format!("{}/{}", self.address(), self.prefix).into()
    }
}

pub(super) fn call(name: &str, args: Arguments) -> Called<Option<Value>> {
    if !["cidrsubnet", "cidrsubnets", "cidrhost"].contains(&name) {
        return Ok(None);
    }
    if args.text(0)?.contains(':') {
        return Ok(Some(Value::outside("an IPv6 range")));
    }
    let range = Range::parse(&args.text(0)?)?;
    Ok(Some(match name {
        "cidrsubnet" => range.part(args.size(1)?, args.size(2)? as u64)?.value(),
        "cidrhost" => {
            let host = args.whole(1)?;
            let host = if host < 0 { range.size().wrapping_add_signed(host) } else { host as u64 };
            range.part(32 - range.prefix, host)?.address().into()
        }
        _ => {
            let mut used = 0_u64;
            let next = |bits| {
                let part = range.part(bits, used.div_ceil(range.part(bits, 0)?.size()))?;
                used = part.first + part.size() - range.first;
                Ok(part.value())
            };
            Value::List(args.all(1, Arguments::size)?.into_iter().map(next).collect::<Called<_>>()?)
        }
    }))
}
