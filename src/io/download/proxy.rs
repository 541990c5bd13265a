//! The proxy that a download goes through.

use std::{env, process::Command};

use anyhow::{Result, ensure};
use ureq::{Proxy, ProxyProtocol};

/// The proxy that the environment names, or else the system's settings. `ureq` reads those of Windows itself.
pub(super) fn chosen() -> Result<Option<Proxy>> {
    // `ureq` passes over an address that it cannot use, and would connect directly.
    let names = ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];
    let mut given = names.into_iter().filter_map(|name| Some((name, env::var(name).ok()?)));
    if let Some((name, address)) = given.find(|(_, address)| !address.is_empty()) {
        let form = "write it as http://HOST:PORT or socks5://HOST:PORT";
        ensure!(Proxy::new(&address).is_ok(), "{name} is not the address of a proxy; {form}");
    }
    Ok(Proxy::try_from_env().or_else(|| {
        let settings = cfg!(target_os = "macos").then(|| Command::new("scutil").arg("--proxy").output())?;
        macos_proxy(&String::from_utf8_lossy(&settings.ok()?.stdout))
    }))
}

/// The proxy in what `scutil --proxy` prints: lines of `KEY : VALUE`, in which the hosts to reach directly are numbered.
pub fn macos_proxy(settings: &str) -> Option<Proxy> {
    let entries = || settings.lines().filter_map(|line| line.trim().split_once(" : "));
    let value = |kind: &str, key: &str| entries().find(|(own, _)| own.strip_prefix(kind) == Some(key)).map(|own| own.1);
    let kinds = [("HTTPS", ProxyProtocol::Http), ("SOCKS", ProxyProtocol::Socks5h)];
    let (kind, protocol) = kinds.into_iter().find(|(kind, _)| value(kind, "Enable") == Some("1"))?;
    let proxy = Proxy::builder(protocol).host(value(kind, "Proxy")?).port(value(kind, "Port")?.parse().ok()?);
    let exceptions = entries().filter(|(key, _)| key.parse::<u32>().is_ok()).map(|(_, host)| host);
    exceptions.chain(["localhost", "127.0.0.1"]).fold(proxy, |proxy, host| proxy.no_proxy(host)).build().ok()
}
