//! Showing a site to this computer alone.

use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, Result, anyhow};
use tiny_http::{Header, Request, Response, Server};

use super::SiteFile;
use crate::formats::names;

/// A port on the loopback address.
pub(crate) struct Preview {
    listener: TcpListener,
    port: u16,
}

impl Preview {
    /// Port 0 is any free one.
    pub(crate) fn bind(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener =
            listener.with_context(|| format!("cannot serve on port {port}; choose another with --serve=PORT"))?;
        Ok(Self { port: listener.local_addr()?.port(), listener })
    }

    pub(crate) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Answers with `files`, and nothing from the disk, until the process is ended.
    pub(crate) fn serve(self, files: &[SiteFile]) -> Result<()> {
        let server = Server::from_listener(self.listener, None).map_err(|error| anyhow!(error))?;
        std::thread::scope(|scope| {
            // A browser reads a long recording only as fast as it plays it, which must not hold up the rest.
            for request in server.incoming_requests() {
                scope.spawn(|| answer(request, files));
            }
        });
        Ok(())
    }
}

fn answer(request: Request, files: &[SiteFile]) {
    // Another site could point a name of its own at this address, and so read a campus that is not yet public.
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    let is_local =
        host.is_some_and(|host| matches!(host.value.as_str().split(':').next(), Some("127.0.0.1" | "localhost")));
    let name = match request.url().split('?').next().unwrap_or_default().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let (status, kind, body) = match files.iter().find(|file| is_local && file.name == name) {
        Some(file) => (200, media_type(name), &file.bytes[..]),
        None => (404, "text/plain", &b"The site has no such file."[..]),
    };
    let headers = Vec::from_iter(Header::from_bytes("Content-Type", kind));
    // A browser that has gone needs no answer.
    _ = request.respond(
        Response::new(status.into(), headers, body, Some(body.len()), None).with_chunked_threshold(usize::MAX),
    );
}

fn media_type(name: &str) -> &'static str {
    match names::ending(name.as_ref()).as_str() {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript",
        "css" => "text/css",
        "wasm" => "application/wasm",
        "jpg" => "image/jpeg",
        "png" => "image/png",
        "svg" => "image/svg+xml",
        "mp3" => "audio/mpeg",
        _ => "application/octet-stream",
    }
}
