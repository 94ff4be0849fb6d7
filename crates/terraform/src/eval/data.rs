//! The data sources whose answers follow from the region.

use skewlab_phrase::phrase;

use super::{Evaluator, Scope};
use crate::{Address, Value, config::Item, error::Result, value::Unknown};

const DEFAULT_REGION: &str = "us-east-1";

/// The letters of the zones that a new account sees.
fn zone_letters(region: &str) -> &'static str {
    match region {
        "us-east-1" => "abcdef",
        "us-west-2" | "ap-northeast-2" => "abcd",
        "us-west-1" => "ac",
        "ap-northeast-1" => "acd",
        "ca-central-1" => "abd",
        _ => "abc",
    }
}

/// The values of a `filter` block of this name.
fn filter<'v>(arguments: &'v Value, name: &str) -> Option<&'v Value> {
    arguments["filter"].items().iter().find(|each| each["name"] == name.into()).map(|each| &each["values"])
}

impl<'c> Evaluator<'c> {
    pub(super) fn data_source(&mut self, scope: &Scope<'c>, item: &Item, address: &Address) -> Result<Value> {
        let mut found = self.arguments(scope, &item.block.body, true, &mut Default::default())?;
        match address.type_name().trim_start_matches("data.") {
            "aws_availability_zones" => found.insert("names", self.zones(&found.clone())?),
            "aws_region" => {
                let region = self.region()?;
                ["id", "name", "region"].iter().for_each(|name| found.insert(name, region.clone()));
            }
            "aws_caller_identity" => found.insert("account_id", "123456789012"),
            "aws_partition" => found.insert("partition", "aws"),
            // A zone's name stands for a subnet in it.
            "aws_subnet" if !found["availability_zone"].is_null() => {
                found.insert("id", found["availability_zone"].clone())
            }
            "aws_subnets" => {
                if let Some(zones) = filter(&found, "availability-zone").cloned() {
                    found.insert("ids", zones);
                }
            }
            _ => {}
        }
        Ok(Value::Partial(found.as_map().cloned().unwrap_or_default(), Unknown::outside(address.to_string())))
    }

    fn region(&mut self) -> Result<Value> {
        let Some((item, region)) = self.root.item("provider", "aws").and_then(|item| Some((item, item.get("region")?)))
        else {
            self.notes.insert(phrase!("assumed-provider-region", region = DEFAULT_REGION).into());
            return Ok(DEFAULT_REGION.into());
        };
        self.value(&self.root_scope().of(&item.file), region)
    }

    fn zones(&mut self, arguments: &Value) -> Result<Value> {
        let region = self.region()?;
        let (only, excluded) = (filter(arguments, "zone-name"), &arguments["exclude_names"]);
        if let Some(unknown) = Value::unknown_among([&region, excluded].into_iter().chain(only)) {
            return Ok(Value::Unknown(unknown.through("zones")));
        }
        if !arguments["exclude_zone_ids"].is_null() || filter(arguments, "zone-id").is_some() {
            return Ok(Value::outside("which zone has which id in your account"));
        }
        let region = region.text().unwrap_or_default();
        let letters = zone_letters(&region);
        let listed = Vec::from_iter(letters.split_inclusive(|_| true)).join(", ");
        self.notes.insert(phrase!("assumed-region-zones", region = &region, zones = listed).into());
        let all = letters.chars().map(|letter| Value::from(format!("{region}{letter}")));
        Ok(Value::list(
            all.filter(|zone| only.is_none_or(|only| only.items().contains(zone)) && !excluded.items().contains(zone)),
        ))
    }
}
