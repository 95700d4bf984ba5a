//! The ways in which distributions write a release number.

use super::words::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Release {
    pub major: u16,
    /// Absent where the name leaves it out, or where it never matters.
    pub minor: Option<u16>,
}

impl Release {
    fn new(major: u16, minor: Option<u16>) -> Self {
        Self { major, minor }
    }

    pub fn agrees_with(self, other: Self) -> bool {
        self.major == other.major && self.minor.zip(other.minor).is_none_or(|(a, b)| a == b)
    }
}

/// Each scheme accepts only plausible numbers, which keeps dates and Kubernetes versions out.
#[derive(Clone, Copy)]
pub(super) enum Scheme {
    /// No release is read.
    Rolling,
    /// A number between these two.
    Major(u16, u16),
    /// One of these numbers.
    Listed(&'static [u16]),
    /// As `Major`, and also with the minor run on, as in Hetzner's `Rocky-810` and `Debian-1208`.
    Packed(u16, u16),
    /// A major between these two, with a minor: `15.6`, `1506`.
    Dotted(u16, u16),
    /// `15 SP5`.
    ServicePack,
    /// A year and one of these months: `22.04`, `2204`.
    Calendar(&'static [u16]),
    /// Flatcar's count of days: `4459.2.4`.
    Build,
    /// The Kubernetes variant that a Bottlerocket image is built for: `k8s-1.31`.
    Variant,
}

/// Kubernetes minors still in use are higher, so `talos-v1.34.0` names no Talos release.
const MAX_MINOR: u16 = 24;

impl Scheme {
    /// The release that `words` begin with.
    pub fn read(self, words: &[Word]) -> Option<Release> {
        if let Self::Variant = self {
            return variant(words);
        }
        let (first, rest) = words.split_first()?;
        let number = first.number()?;
        if first.text.starts_with('0') || is_date(words) || is_quantity(rest) {
            return None;
        }
        let major = Release::new(number, None);
        match self {
            Self::Rolling | Self::Variant => None,
            Self::Major(low, high) => (low..=high).contains(&number).then_some(major),
            Self::Listed(numbers) => numbers.contains(&number).then_some(major),
            Self::Packed(low, high) if (low..=high).contains(&number) => Some(major),
            Self::Packed(low, high) => Some(Release::new(unpack(number, low, high)?.major, None)),
            Self::Dotted(low, high) => dotted(number, rest, low, high),
            Self::ServicePack => service_pack(number, rest),
            Self::Calendar(months) => calendar(number, rest, months),
            Self::Build => {
                let looks_like_a_year = (2010..2100).contains(&number);
                ((1000..9000).contains(&number) && !looks_like_a_year).then_some(major)
            }
        }
    }

    pub fn title(self, name: &str, Release { major, minor }: Release) -> String {
        match (self, minor) {
            (_, None) => format!("{name} {major}"),
            (Self::Calendar(_), Some(month)) => format!("{name} {major}.{month:02}"),
            (Self::ServicePack, Some(pack)) => format!("{name} {major} SP{pack}"),
            (Self::Variant, Some(minor)) => format!("{name} for Kubernetes {major}.{minor}"),
            (_, Some(minor)) => format!("{name} {major}.{minor}"),
        }
    }
}

/// `2023-05-01`, or `20-04-2025` with no further number.
fn is_date(words: &[Word]) -> bool {
    let digits = |word: &Word| word.number().map(|_| word.text.len());
    let is_year = |word: &Word| word.number().is_some_and(|n| (2000..2100).contains(&n));
    let [a, b, c, rest @ ..] = words else {
        return false;
    };
    let day_first = digits(a) == Some(2) && is_year(c) && rest.first().and_then(digits).is_none();
    let year_first = is_year(a) && digits(c) == Some(2);
    b.separator == c.separator && digits(b) == Some(2) && (day_first || year_first)
}

/// `8gb`, `16-core`: a size, not a release.
fn is_quantity(after: &[Word]) -> bool {
    after.first().is_some_and(|unit| match unit.text.as_str() {
        "gb" | "gib" | "tb" | "vcpu" | "cores" | "bit" => true,
        "g" | "gi" | "c" | "cpu" | "core" => unit.separator.is_none(),
        _ => false,
    })
}

fn unpack(number: u16, low: u16, high: u16) -> Option<Release> {
    // `130` is more likely Kubernetes 1.30 than release 13.0, and `64` a word size.
    let short = (7..=10).contains(&(number / 10)).then_some(10);
    [Some(100), short].into_iter().flatten().find_map(|unit| {
        let (major, minor) = (number / unit, number % unit);
        ((low.max(7)..=high).contains(&major) && minor <= 13)
            .then_some(Release::new(major, Some(minor)))
    })
}

fn dotted(number: u16, rest: &[Word], low: u16, high: u16) -> Option<Release> {
    if !(low..=high).contains(&number) {
        return unpack(number, low, high);
    }
    // In `15-1.30.2`, the 1 begins a Kubernetes version.
    let minor = match rest {
        [a, b, ..]
            if a.separator != b.separator && b.separator == Some('.') && b.number().is_some() =>
        {
            None
        }
        [a, b, ..] if a.separator != Some('.') && a.text == "1" && b.number() > Some(MAX_MINOR) => {
            None
        }
        _ => rest.first().and_then(Word::number),
    };
    let minor = minor.filter(|minor| *minor <= MAX_MINOR);
    (number > 1 || minor.is_some()).then_some(Release::new(number, minor))
}

fn service_pack(number: u16, rest: &[Word]) -> Option<Release> {
    let rest = super::words::strip(rest, "sp").unwrap_or(rest);
    dotted(number, rest, 11, 17)
}

fn calendar(number: u16, rest: &[Word], months: &[u16]) -> Option<Release> {
    let month = rest.first().filter(|w| w.text.len() == 2).and_then(Word::number);
    let (year, month) = match month {
        _ if number >= 100 => (number / 100, number % 100),
        Some(month) => (number, month),
        // A year alone means the long-term release, which even years have.
        None if number.is_multiple_of(2) => (number, *months.first()?),
        None => return None,
    };
    ((14..=30).contains(&year) && months.contains(&month))
        .then_some(Release::new(year, Some(month)))
}

fn variant(words: &[Word]) -> Option<Release> {
    (0..words.len()).find_map(|at| {
        let minor = super::words::strip(words.get(at..)?, "k8s1")?.first()?.number()?;
        Some(Release::new(1, Some(minor)))
    })
}
