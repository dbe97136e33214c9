//! The protocol: what the server offers, and which message does what to which file.

use std::collections::HashMap;

use gen_lsp_types::{
    self as lsp, LspNotificationMethod, LspRequestMethod, PositionEncodingKind, Uri,
};
use lexlane::Unit;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{from_value, json, to_value};

use crate::Result;
use crate::file::File;
use crate::highlights;

const UTF_16: (PositionEncodingKind, Unit) = (PositionEncodingKind::UTF16, Unit::Utf16);

struct Server {
    connection: Connection,
    unit: Unit,
    files: HashMap<Uri, File>,
    /// The files whose diagnostics are out of date, each with its version.
    undiagnosed: HashMap<Uri, i32>,
}

/// Serves one client until it shuts the server down.
pub fn serve(connection: Connection) -> Result<()> {
    let (id, params) = connection.initialize_start()?;
    let (encoding, unit) = encoding(&params);
    connection.initialize_finish(id, json!({ "capabilities": capabilities(encoding) }))?;

    let mut server =
        Server { connection, unit, files: HashMap::new(), undiagnosed: HashMap::new() };
    loop {
        match server.connection.receiver.recv().map_err(|_| "the client left without a shutdown")? {
            Message::Request(request) if server.connection.handle_shutdown(&request)? => {
                return Ok(());
            }
            Message::Request(request) => {
                let response = server.respond(request);
                server.connection.sender.send(response.into())?;
            }
            Message::Notification(notification) => {
                // The protocol has no answer to a notification, and the other files can go on.
                if let Err(error) = server.note(notification) {
                    let (kind, message) = (lsp::MessageType::Error, error.to_string());
                    server.notify::<lsp::ShowMessageNotification>(lsp::ShowMessageParams {
                        kind,
                        message,
                    })?;
                }
            }
            Message::Response(_) => {}
        }
        // A quote can change all that follows it, so that is lexed only once the typing pauses.
        if server.connection.receiver.is_empty() {
            server.diagnose()?;
        }
    }
}

/// The first encoding that the client offers and that we have. Every client has UTF-16.
fn encoding(initialize: &lsp::LspAny) -> (PositionEncodingKind, Unit) {
    let offered = initialize["capabilities"]["general"]["positionEncodings"].as_array();
    let known = offered.into_iter().flatten().find_map(|name| match name.as_str()? {
        "utf-8" => Some((PositionEncodingKind::UTF8, Unit::Utf8)),
        "utf-16" => Some(UTF_16),
        "utf-32" => Some((PositionEncodingKind::UTF32, Unit::Utf32)),
        _ => None,
    });
    known.unwrap_or(UTF_16)
}

fn capabilities(encoding: PositionEncodingKind) -> lsp::ServerCapabilities {
    let sync = lsp::TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(lsp::TextDocumentSyncKind::Incremental),
        ..Default::default()
    };
    let tokens = lsp::SemanticTokensOptions {
        legend: highlights::legend(),
        range: Some(true.into()),
        full: Some(lsp::SemanticTokensFullDelta { delta: Some(true) }.into()),
        ..Default::default()
    };
    lsp::ServerCapabilities {
        position_encoding: Some(encoding),
        text_document_sync: Some(sync.into()),
        semantic_tokens_provider: Some(tokens.into()),
        ..Default::default()
    }
}

impl Server {
    fn respond(&mut self, Request { id, method, params }: Request) -> Response {
        let answer = match method.as_str().into() {
            LspRequestMethod::TextDocumentSemanticTokensFull => Self::all_tokens,
            LspRequestMethod::TextDocumentSemanticTokensFullDelta => Self::changed_tokens,
            LspRequestMethod::TextDocumentSemanticTokensRange => Self::tokens_in_range,
            _ => {
                let message = format!("this server has no method {method:?}");
                return Response::new_err(id, ErrorCode::MethodNotFound as i32, message);
            }
        };
        match answer(self, params) {
            Ok(result) => Response::new_ok(id, result),
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }

    fn all_tokens(&mut self, params: lsp::LspAny) -> Result<lsp::LspAny> {
        let lsp::SemanticTokensParams { text_document, .. } = from_value(params)?;
        Ok(to_value(self.file(&text_document.uri)?.all_tokens())?)
    }

    fn changed_tokens(&mut self, params: lsp::LspAny) -> Result<lsp::LspAny> {
        let lsp::SemanticTokensDeltaParams { text_document, previous_result_id, .. } =
            from_value(params)?;
        Ok(to_value(self.file(&text_document.uri)?.tokens_since(&previous_result_id))?)
    }

    fn tokens_in_range(&mut self, params: lsp::LspAny) -> Result<lsp::LspAny> {
        let lsp::SemanticTokensRangeParams { text_document, range, .. } = from_value(params)?;
        Ok(to_value(self.file(&text_document.uri)?.tokens_in(range)?)?)
    }

    fn note(&mut self, Notification { method, params }: Notification) -> Result<()> {
        match method.as_str().into() {
            LspNotificationMethod::TextDocumentDidOpen => {
                let lsp::DidOpenTextDocumentParams { text_document: opened } = from_value(params)?;
                self.files.insert(opened.uri.clone(), File::new(&opened.text, self.unit));
                self.undiagnosed.insert(opened.uri, opened.version);
            }
            LspNotificationMethod::TextDocumentDidChange => {
                let lsp::DidChangeTextDocumentParams { text_document, content_changes } =
                    from_value(params)?;
                let uri = text_document.text_document_identifier.uri;
                let file = self.file(&uri)?;
                let changed =
                    content_changes.into_iter().try_for_each(|change| file.change(change));
                self.undiagnosed.insert(uri, text_document.version);
                changed?;
            }
            LspNotificationMethod::TextDocumentDidClose => {
                let lsp::DidCloseTextDocumentParams { text_document } = from_value(params)?;
                self.files.remove(&text_document.uri);
                self.undiagnosed.remove(&text_document.uri);
                self.publish(text_document.uri, None, Vec::new())?;
            }
            _ => {}
        }
        Ok(())
    }

    fn diagnose(&mut self) -> Result<()> {
        for (uri, version) in std::mem::take(&mut self.undiagnosed) {
            let diagnostics = self.file(&uri)?.diagnostics();
            self.publish(uri, Some(version), diagnostics)?;
        }
        Ok(())
    }

    fn file(&mut self, uri: &Uri) -> Result<&mut File> {
        Ok(self.files.get_mut(uri).ok_or_else(|| format!("{:?} is not open", uri.0))?)
    }

    fn publish(
        &self,
        uri: Uri,
        version: Option<i32>,
        diagnostics: Vec<lsp::Diagnostic>,
    ) -> Result<()> {
        self.notify::<lsp::PublishDiagnosticsNotification>(lsp::PublishDiagnosticsParams {
            uri,
            version,
            diagnostics,
        })
    }

    fn notify<N: lsp::Notification>(&self, params: N::Params) -> Result<()> {
        Ok(self.connection.sender.send(Notification::new(N::METHOD.into(), params).into())?)
    }
}
