//! From an image name, or a Node's `osImage`, to the system that it boots.
//!
//! A name is only evidence, and a wrong answer refuses a healthy upgrade. So a number counts as a
//! release only directly after the distribution's name, and a name that can be read in two ways is
//! not read at all. What is known about each distribution is data, in `table`.

mod release;
mod table;
mod words;

use release::Release;
use table::{DISTRIBUTIONS, Distribution, Facts, Named};
use words::Word;

/// The cgroup hierarchy that a system boots with unless it is told otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cgroup {
    /// The legacy or the hybrid hierarchy.
    V1,
    /// The unified hierarchy.
    V2,
    /// Windows has no cgroups.
    Windows,
    /// A container image, which uses its host's.
    Host,
    /// The distribution is known, but the name does not settle the hierarchy.
    Unknown,
}

/// An operating system, and what it means for a kubelet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Os {
    /// The distribution and its release, such as `Rocky Linux 8`.
    pub name: String,
    /// The default hierarchy.
    pub cgroup: Cgroup,
    /// False where `cgroup` has no first-hand source, or the name only hints at the system.
    pub confirmed: bool,
    /// The newest kernel that the release ships by default, where that is known.
    pub kernel: Option<(u16, u16)>,
    /// Whether kube-proxy's nftables mode runs on its kernel; `None` if unknown or if it varies.
    pub nftables: Option<bool>,
    /// False where no kernel argument can bring cgroup v1 back.
    pub v1_possible: bool,
}

/// Reads a stock image name, a snapshot name, a path, a URL or an `osImage`.
///
/// Gives `None` for a name that mentions no known distribution, or contradicts itself.
pub fn identify(name: &str) -> Option<Os> {
    let name = name.trim().to_ascii_lowercase();
    let words = words::split(table::spelled_out(&name));
    let mut mentions = distribution_mentions(&words);
    if let Some(container) = mentions.iter().find(|m| m.distribution.is_container()) {
        return Some(container.describe());
    }
    mentions.extend(codename_mentions(&words, &mentions));
    // A folder called `ubuntu` says nothing against the `rocky-9` in it.
    if mentions.iter().any(|m| m.release.is_some() || m.direct) {
        mentions.retain(|m| m.release.is_some() || m.direct);
    }
    let best = mentions.iter().max_by_key(|m| (m.release.is_some(), m.direct, m.release))?;
    mentions.iter().all(|other| best.agrees_with(other)).then(|| best.describe())
}

/// One place where a name speaks of a distribution.
struct Mention {
    distribution: &'static Distribution,
    release: Option<Release>,
    /// False for a hint: the name of a folder, or a codename with nothing to back it.
    direct: bool,
}

impl Mention {
    fn agrees_with(&self, other: &Self) -> bool {
        self.distribution.name == other.distribution.name
            && match (self.release, other.release) {
                (Some(ours), Some(theirs)) => ours.agrees_with(theirs),
                _ => true,
            }
    }

    fn describe(&self) -> Os {
        let Distribution { name, scheme, .. } = self.distribution;
        let facts: Facts = self.distribution.facts(self.release);
        Os {
            name: match self.release {
                Some(release) => scheme.title(name, release),
                None => (*name).to_owned(),
            },
            cgroup: facts.cgroup,
            confirmed: facts.confirmed && (self.direct || facts.cgroup == Cgroup::Host),
            kernel: facts.kernel,
            nftables: facts.nftables,
            v1_possible: facts.v1_possible,
        }
    }
}

fn distribution_mentions(words: &[Word]) -> Vec<Mention> {
    let mut mentions = Vec::new();
    let mut rest = words;
    while let Some((_, after_one)) = rest.split_first() {
        rest = match longest_spelling(rest) {
            Some((distribution, named, after)) => {
                mentions.extend(mention(distribution, named, rest, after));
                after
            }
            None => after_one,
        };
    }
    mentions
}

/// The distribution that `words` begin with, so that `fedora-coreos` is not taken for `fedora`.
fn longest_spelling(words: &[Word]) -> Option<(&'static Distribution, Named, &[Word])> {
    DISTRIBUTIONS
        .iter()
        .flat_map(|distribution| {
            distribution.spellings().filter_map(move |(spelling, named)| {
                Some((distribution, named, words::strip(words, spelling)?))
            })
        })
        .min_by_key(|(_, _, after)| after.len())
}

fn mention(
    distribution: &'static Distribution,
    named: Named,
    at: &[Word],
    after: &[Word],
) -> Option<Mention> {
    let first = at.first()?;
    let fillers = after.iter().take_while(|word| distribution.is_filler(&word.text)).count();
    let number = after.get(fillers..)?;
    let release = distribution.scheme.read(number);
    // Short spellings also turn up inside hashes, where they follow a digit.
    if named == Named::WithRelease && (release.is_none() || first.separator.is_none()) {
        return None;
    }
    let evidence = release.and(number.first()).unwrap_or(first);
    Some(Mention { distribution, release, direct: !evidence.in_folder })
}

/// Codenames are ordinary words (`stretch`, `focal`), so they yield to any other distribution.
fn codename_mentions(words: &[Word], named: &[Mention]) -> Vec<Mention> {
    let cloud_image = words.iter().any(|word| word.text == "cloudimg");
    let mut mentions = Vec::new();
    for distribution in DISTRIBUTIONS {
        let is_named = named.iter().any(|m| m.distribution.name == distribution.name);
        if !is_named && !named.is_empty() {
            continue;
        }
        mentions.extend(words.iter().filter_map(|word| {
            Some(Mention {
                distribution,
                release: Some(distribution.codename(&word.text)?),
                direct: (is_named || cloud_image) && !word.in_folder,
            })
        }));
    }
    mentions
}

#[cfg(test)]
mod tests;
