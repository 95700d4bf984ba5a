//! Releases of programs and charts, which are numbered apart from Kubernetes.

use semver::{Comparator, Version};

/// Reads `v0.8.1-eksbuild.2`, `0.8` or `3.12.x`. A missing patch is 0, and a vendor's suffix is
/// dropped: semver would take it for a pre-release.
pub fn release(text: &str) -> Option<Version> {
    let numbers = text.trim_start_matches('v').split(['-', '+', '_']).next()?;
    let written = numbers.starts_with(|first: char| first.is_ascii_digit()).then_some(numbers)?;
    let Comparator { major, minor, patch, .. } = Comparator::parse(written).ok()?;
    Some(Version::new(major, minor?, patch.unwrap_or(0)))
}

/// Whether a release is a patch of this major and minor, or older.
pub fn is_up_to(release: &Version, (major, minor): (u32, u32)) -> bool {
    *release < Version::new(major.into(), u64::from(minor) + 1, 0)
}

#[test]
fn tags_and_chart_versions_are_read_and_words_are_not() {
    for text in ["v0.8.0-eksbuild.2", "0.8", "0.8.x", "v0.8.0+k3s1"] {
        assert_eq!(release(text), Some(Version::new(0, 8, 0)), "{text}");
    }
    for text in ["latest", "3", "3.x", "${TAG}", ""] {
        assert_eq!(release(text), None, "{text}");
    }
    assert!(is_up_to(&Version::new(0, 9, 7), (0, 9)) && !is_up_to(&Version::new(0, 10, 0), (0, 9)));
}
