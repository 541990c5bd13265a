//! Downloads from behind a proxy or a private certificate, and from a server that stays busy.

use std::{
    io::{self, Read, Write},
    net::{Shutdown, SocketAddr, TcpListener, TcpStream},
    sync::mpsc,
    thread,
};

use campus_roam::io::download::macos_proxy;
use ureq::ProxyProtocol;

use super::{
    stand_in::{Answer, Trial},
    *,
};

/// A SOCKS5 proxy for one connection, which it passes to `server` alone. It tells of the port that was asked for.
fn socks_proxy(server: SocketAddr) -> (String, mpsc::Receiver<u16>) {
    let (listener, (tell, told)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let address = format!("socks5://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        let (client, _) = listener.accept().unwrap();
        let take = |count: u8| {
            let mut bytes = vec![0; count.into()];
            (&client).read_exact(&mut bytes).unwrap();
            bytes
        };
        take(take(2)[1]);
        (&client).write_all(&[5, 0]).unwrap();
        let request = take(10);
        assert_eq!(request[..8], [5, 1, 0, 1, 127, 0, 0, 1]);
        tell.send(u16::from_be_bytes([request[8], request[9]])).unwrap();
        (&client).write_all(&[5, 0, 0, 1, 127, 0, 0, 1, 0, 0]).unwrap();
        let server = TcpStream::connect(server).unwrap();
        thread::scope(|scope| {
            scope.spawn(|| io::copy(&mut &server, &mut &client));
            _ = io::copy(&mut &client, &mut &server);
            _ = server.shutdown(Shutdown::Both);
        });
    });
    (address, told)
}

#[test]
fn a_socks_proxy_is_used() {
    let trial = Trial::new();
    let (proxy, asked) = socks_proxy(trial.services.address());
    trial.run_with(&[("ALL_PROXY", &proxy)], &["--bbox", BOX, "--flat"], 0);
    assert_eq!(asked.try_recv(), Ok(trial.services.address().port()));
}

#[test]
fn a_proxy_that_cannot_be_used_is_not_gone_round() {
    let trial = Trial::new();
    let said = trial.run_with(&[("ALL_PROXY", &format!("sock5://{}", trial.services.address()))], &["--bbox", BOX], 1);
    assert_mentions(&said, &["ALL_PROXY", "socks5://HOST:PORT"]);
    assert!(trial.services.asked().is_empty());
}

#[test]
fn the_proxy_settings_of_macos_are_read() {
    let settings = |https: u8, socks: u8| {
        format!(
            "<dictionary> {{\n  ExceptionsList : <array> {{\n    0 : *.inside.test\n  }}\n  HTTPEnable : 0\n  \
             HTTPSEnable : {https}\n  HTTPSPort : 3128\n  HTTPSProxy : web.test\n  \
             SOCKSEnable : {socks}\n  SOCKSPort : 1081\n  SOCKSProxy : socks.test\n}}\n"
        )
    };
    let [web, socks] = [settings(1, 1), settings(0, 1)].map(|text| macos_proxy(&text).unwrap());
    assert_eq!((web.protocol(), web.host(), web.port()), (ProxyProtocol::Http, "web.test", 3128));
    assert_eq!((socks.protocol(), socks.host(), socks.port()), (ProxyProtocol::Socks5h, "socks.test", 1081));
    let is_direct = |url: &str| web.is_no_proxy(&url.parse().unwrap());
    assert!(is_direct("https://maps.inside.test/") && !is_direct("https://outside.test/"));
    assert!(macos_proxy(&settings(0, 0)).is_none());
}

#[test]
#[cfg(target_os = "linux")]
fn a_certificate_is_trusted_if_the_system_trusts_it() {
    use std::{
        io::{BufRead, BufReader},
        process::{Command, Stdio},
    };

    let trial = Trial::new();
    let openssl = |arguments: &str| {
        let mut command = Command::new("openssl");
        command.args(arguments.split_whitespace()).current_dir(&trial.parent).stderr(Stdio::null());
        command
    };
    for name in ["own", "other"] {
        let request = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN={name} -keyout {name}.key \
             -out {name}.pem -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE"
        );
        assert!(openssl(&request).status().expect("openssl is installed").success());
    }
    // It answers any request with a page about itself.
    let mut server =
        openssl("s_server -accept 127.0.0.1:0 -www -cert own.pem -key own.key").stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines().map(Result::unwrap);
    let url = lines.find_map(|line| Some(format!("https://{}/search", line.strip_prefix("ACCEPT ")?))).unwrap();
    let [trusted, untrusted] = ["own.pem", "other.pem"].map(|roots| {
        let mut command = trial.services.new_scene(&trial.dir, &["--place", "Anywhere", "--nominatim-url", &url]);
        command.env("SSL_CERT_FILE", trial.parent.path().join(roots)).env_remove("SSL_CERT_DIR").output()
    });
    server.kill().unwrap();
    server.wait().unwrap();
    assert_mentions(&String::from_utf8_lossy(&trusted.unwrap().stderr), &["did not answer with a list of places"]);
    assert_mentions(&String::from_utf8_lossy(&untrusted.unwrap().stderr), &["cannot reach", "certificate"]);
}

#[test]
fn a_map_server_that_stays_busy_names_others() {
    let trial = Trial::new();
    (0..4).for_each(|_| trial.services.queue("/api", Answer::Refusal(504, "0")));
    let others = ["--overpass-url, such as", "https://overpass.private.coffee/api/interpreter"];
    assert_mentions(&trial.run(&["--bbox", BOX], 1), &others);
}
