//! The `math` module.

mod integers;
mod real;
mod special;
mod sums;

use std::f64::consts;

use super::ModuleDef;

pub static MODULE: ModuleDef = ModuleDef {
    name: "math",
    doc: "Mathematical functions on real numbers.",
    functions: &[real::FUNCTIONS, real::OF_ONE_FLOAT, integers::FUNCTIONS, sums::FUNCTIONS],
    populate: Some(|globals| {
        let constants =
            [("pi", consts::PI), ("e", consts::E), ("tau", consts::TAU), ("inf", f64::INFINITY), ("nan", f64::NAN)];
        constants.into_iter().for_each(|(name, value)| globals.define(name, value));
        Ok(())
    }),
    ..ModuleDef::DEFAULT
};
