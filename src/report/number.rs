//! Numbers as people read them.

pub use crate::listing::whole;

/// Rounded to `digits` significant digits, with no trailing zeros after the point.
pub fn significant(value: f64, digits: i32) -> String {
    if value == 0.0 || !value.is_finite() {
        return value.to_string();
    }
    let decimals = digits - 1 - value.abs().log10().floor() as i32;
    if decimals <= 0 {
        let step = 10f64.powi(-decimals);
        return whole((value / step).round() * step);
    }
    format!("{value:.*}", decimals as usize).trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Two significant digits, which is all that an estimate's range supports.
pub fn rough(value: f64) -> String {
    significant(value, 2)
}

/// Two decimals, for ratios and error measures.
pub fn ratio(value: f64) -> String {
    format!("{value:.2}")
}

/// A share from 0 to 1, as a whole percentage.
pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// `low to high`, each [`rough`].
pub fn range(low: f64, high: f64) -> String {
    format!("{} to {}", rough(low), rough(high))
}

/// A written number with its noun, which takes an `s` unless the number is 1.
pub fn counted(number: String, noun: &str) -> String {
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_get_commas() {
        assert_eq!(
            [0.0, 999.0, 1000.0, 123456.0, -1234567.4].map(whole),
            ["0", "999", "1,000", "123,456", "-1,234,567"]
        );
    }

    #[test]
    fn rough_keeps_two_digits() {
        assert_eq!(
            [0.0456, 1.0, 9.96, 44.4, 99.7, 12567.0].map(rough),
            ["0.046", "1", "10", "44", "100", "13,000"]
        );
    }
}
