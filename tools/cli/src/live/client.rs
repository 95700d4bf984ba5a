//! Read-only access to one cluster: its version, the APIs it serves, and paged lists.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use kube_client::config::{KubeConfigOptions, Kubeconfig};
use kube_client::{Client, Config};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::runtime::Runtime;

/// Objects in one reply. CRDs can be a megabyte each, so this is well below kubectl's 500.
const PAGE_SIZE: usize = 200;

/// Why a request gave nothing.
#[derive(Debug)]
pub enum Refusal {
    /// The server answered with this HTTP status.
    Status(u16, String),
    /// There was no usable answer, so asking again is pointless.
    NoAnswer(String),
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Status(401, _) => {
                formatter.write_str("the server did not accept the context's credentials")
            }
            Self::Status(403, _) => formatter.write_str("forbidden"),
            Self::Status(code, message) => write!(formatter, "HTTP {code}: {message:.200}"),
            Self::NoAnswer(cause) => formatter.write_str(cause),
        }
    }
}

pub struct Connection {
    client: Client,
    timeout: Duration,
    runtime: Runtime,
}

impl Connection {
    /// A credential plugin blocks the thread that runs it, so that thread is one that can be left behind.
    pub fn open(kubeconfig: Kubeconfig, context: &str, timeout: Duration) -> Result<Self, Refusal> {
        let options =
            KubeConfigOptions { context: Some(context.to_owned()), ..KubeConfigOptions::default() };
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || drop(sender.send(Self::connect(kubeconfig, &options, timeout))));
        let late = |_| Refusal::NoAnswer(format!("no credentials within {} s", timeout.as_secs()));
        receiver.recv_timeout(timeout).map_err(late)?
    }

    fn connect(
        kubeconfig: Kubeconfig,
        options: &KubeConfigOptions,
        timeout: Duration,
    ) -> Result<Self, Refusal> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(no_answer)?;
        let client = runtime.block_on(async {
            let config = Config::from_custom_kubeconfig(kubeconfig, options).await;
            Client::try_from(config.map_err(|error| Refusal::NoAnswer(error.to_string()))?)
                .map_err(client_error)
        })?;
        Ok(Self { client, timeout, runtime })
    }

    pub fn server_version(&self) -> Result<String, Refusal> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Version {
            git_version: String,
        }
        Ok(self.get::<Version>("/version")?.git_version)
    }

    /// The versions of each API group, the preferred one first.
    pub fn served_versions(&self) -> Result<BTreeMap<String, Vec<String>>, Refusal> {
        let groups = self
            .get::<k8s_openapi::apimachinery::pkg::apis::meta::v1::APIGroupList>("/apis")?
            .groups;
        let named = groups
            .into_iter()
            .map(|group| (group.name, group.versions.into_iter().map(|v| v.version).collect()));
        Ok(named.chain([(String::new(), vec!["v1".to_owned()])]).collect())
    }

    /// Lists a resource across all namespaces. `keep` sees each object as its page arrives.
    pub fn list<T>(
        &self,
        api_version: &str,
        plural: &str,
        keep: impl Fn(Value) -> Option<T>,
    ) -> Result<Vec<T>, Refusal> {
        let root = if api_version.contains('/') { "apis" } else { "api" };
        let path = format!("/{root}/{api_version}/{plural}?limit={PAGE_SIZE}");
        match self.pages(&path, &keep) {
            // etcd compacted the revision that the pages were read at.
            Err(Refusal::Status(410, _)) => self.pages(&path, &keep),
            result => result,
        }
    }

    fn pages<T>(&self, path: &str, keep: &impl Fn(Value) -> Option<T>) -> Result<Vec<T>, Refusal> {
        #[derive(Deserialize)]
        struct Page {
            items: Option<Vec<Value>>,
            #[serde(default)]
            metadata: k8s_openapi::apimachinery::pkg::apis::meta::v1::ListMeta,
        }
        let (mut kept, mut next) = (Vec::new(), path.to_owned());
        loop {
            let page: Page = self.get(&next)?;
            kept.extend(page.items.into_iter().flatten().filter_map(keep));
            let Some(token) = page.metadata.continue_.filter(|token| !token.is_empty()) else {
                return Ok(kept);
            };
            next = format!(
                "{path}&continue={}",
                form_urlencoded::byte_serialize(token.as_bytes()).collect::<String>()
            );
        }
    }

    fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Refusal> {
        serde_json::from_str(&self.text(path)?).map_err(no_answer)
    }

    /// The only way to the server, so nothing can be written.
    pub fn text(&self, path: &str) -> Result<String, Refusal> {
        let agent = concat!("upgrade-guard/", env!("CARGO_PKG_VERSION"));
        let request = http::Request::get(path)
            .header("user-agent", agent)
            .body(Vec::new())
            .map_err(no_answer)?;
        let reply = self.runtime.block_on(async {
            tokio::time::timeout(self.timeout, self.client.request_text(request)).await
        });
        reply
            .map_err(|_| {
                Refusal::NoAnswer(format!("no answer within {} s", self.timeout.as_secs()))
            })?
            .map_err(client_error)
    }
}

fn client_error(error: kube_client::Error) -> Refusal {
    match error {
        kube_client::Error::Api(status) => Refusal::Status(status.code, status.message),
        // The library's text holds the plugin's environment and output, and so may hold a token.
        kube_client::Error::Auth(_) => Refusal::NoAnswer(
            "the context's credentials could not be obtained; kubectl shows why".to_owned(),
        ),
        error => no_answer(error),
    }
}

/// The innermost cause says what happened; the ones around it name library layers.
fn no_answer(error: impl Error) -> Refusal {
    let innermost = std::iter::successors(error.source(), |&cause| cause.source()).last();
    Refusal::NoAnswer(innermost.map_or_else(|| error.to_string(), ToString::to_string))
}
