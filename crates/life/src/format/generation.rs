//! A generation as people type it.

use num_bigint::BigUint;

use super::lines::to_plain;

/// Reads a generation such as `1,000`, `1e9`, `2.5e6` or `2^40`.
pub fn parse_generation(text: &str) -> Option<BigUint> {
    let text: String = to_plain(text).chars().filter(|mark| !mark.is_whitespace() && !",_".contains(*mark)).collect();
    let number = |digits: &str| {
        (digits.len() < 700 && digits.bytes().all(|byte| byte.is_ascii_digit()))
            .then(|| digits.parse::<BigUint>().ok())
            .flatten()
    };
    let exponent = |digits: &str| digits.parse::<u32>().ok().filter(|&exponent| exponent <= 2000);
    let generation = if let Some((base, power)) = text.split_once('^') {
        number(base).filter(|base| base.bits() <= 64)?.pow(exponent(power)?)
    } else if let Some((mantissa, power)) = text.split_once(['e', 'E']) {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        number(&format!("{whole}{fraction}"))?
            * BigUint::from(10u8).pow(exponent(power)?.checked_sub(fraction.len() as u32)?)
    } else {
        number(&text)?
    };
    (generation.bits() <= 2001).then_some(generation)
}
