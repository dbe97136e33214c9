//! A client that sends plain JSON, and has one file open.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};

pub const URI: &str = "file:///sample.rs";

pub struct Client {
    server: Child,
    output: BufReader<ChildStdout>,
    pub capabilities: Value,
    version: i32,
}

impl Client {
    /// Starts the server, offers it these `encodings` and opens `text`.
    pub fn open(encodings: &[&str], text: &str) -> Self {
        let mut server = Command::new(crate::SERVER)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut client = Self { server, output, capabilities: Value::Null, version: 0 };
        let offer = json!({ "capabilities": { "general": { "positionEncodings": encodings } } });
        client.capabilities = client.request("initialize", offer).unwrap()["capabilities"].take();
        client.notify("initialized", json!({}));
        let file = json!({ "uri": URI, "languageId": "rust", "version": 0, "text": text });
        client.notify("textDocument/didOpen", json!({ "textDocument": file }));
        client
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    /// Passes over messages until `pick` wants one.
    fn wait<T>(&mut self, mut pick: impl FnMut(Message) -> Option<T>) -> T {
        let mut messages = std::iter::from_fn(|| Message::read(&mut self.output).unwrap());
        messages.find_map(&mut pick).expect("the server has ended")
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.send(Request::new(1.into(), method.into(), params));
        self.wait(|message| {
            if let Message::Response(response) = message {
                Some(response.response_result)
            } else {
                None
            }
        })
    }

    /// Asks for `textDocument/semanticTokens/{kind}` of the file.
    pub fn tokens(&mut self, kind: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": URI });
        self.request(&format!("textDocument/semanticTokens/{kind}"), params).unwrap()
    }

    pub fn change(&mut self, changes: Value) {
        self.version += 1;
        let file = json!({ "uri": URI, "version": self.version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": file, "contentChanges": changes }),
        );
    }

    /// The parameters of the next notification of `method`.
    pub fn notification(&mut self, method: &str) -> Value {
        self.wait(|message| match message {
            Message::Notification(note) if note.method == method => Some(note.params),
            _ => None,
        })
    }

    /// The range and the message of each diagnostic that the latest change brings.
    pub fn diagnostics(&mut self) -> Vec<(Value, String)> {
        loop {
            let published = self.notification("textDocument/publishDiagnostics");
            if published["version"] == self.version {
                let all = published["diagnostics"].as_array().unwrap().iter();
                return all
                    .map(|one| (one["range"].clone(), one["message"].as_str().unwrap().into()))
                    .collect();
            }
        }
    }

    /// Fails unless the server ends well.
    pub fn shut_down(mut self) {
        assert_eq!(self.request("shutdown", Value::Null).unwrap(), Value::Null);
        self.notify("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
    }
}

/// From a line and a column to another.
pub fn range(start: [usize; 2], end: [usize; 2]) -> Value {
    let [start, end] =
        [start, end].map(|[line, character]| json!({ "line": line, "character": character }));
    json!({ "start": start, "end": end })
}
