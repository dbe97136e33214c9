//! Single exchanges, with the numbers that the protocol asks for.

use lsp_server::ErrorCode;
use serde_json::json;

use crate::client::{Client, URI, range};

#[test]
fn columns_count_what_the_client_prefers_or_else_utf_16() {
    for (offered, chosen, len) in [
        (&[][..], "utf-16", 4),
        (&["utf-8", "utf-16"], "utf-8", 6),
        (&["utf-7", "utf-32"], "utf-32", 3),
    ] {
        let mut client = Client::open(offered, "\"🦀\" x\r\n 1");
        assert_eq!(client.capabilities["positionEncoding"], chosen);
        let data = [[0, 0, len, 5, 0], [0, len + 1, 1, 2, 0], [1, 1, 1, 4, 0]];
        assert_eq!(client.tokens("full", json!({}))["data"], json!(data.concat()));
        client.shut_down();
    }
}

#[test]
fn a_keystroke_in_a_large_file_gives_a_small_delta() {
    let mut client = Client::open(&[], &"let x = 1;\n".repeat(20_000));
    let id = client.tokens("full", json!({}))["resultId"].take();
    client.change(json!([{ "range": range([10_000, 5], [10_000, 5]), "text": "y" }]));
    let delta = client.tokens("full/delta", json!({ "previousResultId": id }));
    let [edit] = &delta["edits"].as_array().unwrap()[..] else { panic!("{delta}") };
    let (start, count) = (edit["start"].as_u64().unwrap(), edit["deleteCount"].as_u64().unwrap());
    assert!(
        (start..start + count).contains(&(25 * 10_000 + 7)) && count < 25 * 500,
        "{start} {count}"
    );

    let again = client.tokens("full/delta", json!({ "previousResultId": delta["resultId"] }));
    assert_eq!(again["edits"], json!([]));
    let stale = client.tokens("full/delta", json!({ "previousResultId": id }));
    assert_eq!(stale["data"].as_array().unwrap().len(), 25 * 20_000);
    client.shut_down();
}

#[test]
fn a_position_past_an_end_means_that_end_and_one_in_a_character_its_start() {
    let mut client = Client::open(&[], "a\r\n𐐀");
    let insert = |at, text| json!({ "range": range(at, at), "text": text });
    client.change(json!([insert([0, 9], "b"), insert([9, 0], " 7"), insert([1, 1], "+")]));
    // That makes `ab`, and then `+𐐀 7`, whose letter takes two units.
    let data = [[0, 0, 2, 2, 0], [1, 0, 1, 6, 0], [0, 1, 2, 2, 0], [0, 3, 1, 4, 0]];
    assert_eq!(client.tokens("full", json!({}))["data"], json!(data.concat()));
    client.shut_down();
}

#[test]
fn diagnostics_have_a_limit_and_go_with_their_file() {
    let mut client = Client::open(&[], &"§".repeat(5000));
    assert_eq!(client.diagnostics().len(), 100);
    client.change(json!([{ "range": range([0, 0], [0, 4999]), "text": "" }]));
    assert_eq!(client.diagnostics(), [(range([0, 0], [0, 1]), "unexpected character '§'".into())]);
    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": URI } }));
    assert_eq!(client.notification("textDocument/publishDiagnostics")["diagnostics"], json!([]));
    client.shut_down();
}

#[test]
fn a_bad_message_gets_an_error_and_the_server_goes_on() {
    let mut client = Client::open(&[], "a b");
    let full = "textDocument/semanticTokens/full";
    let unknown = client.request("textDocument/hover", json!({})).unwrap_err();
    assert_eq!(unknown.code, ErrorCode::MethodNotFound as i32);
    assert!(client.request(full, json!({})).unwrap_err().message.contains("textDocument"));
    let closed = client.request(full, json!({ "textDocument": { "uri": "file:///other.rs" } }));
    assert_eq!(closed.unwrap_err().message, r#""file:///other.rs" is not open"#);

    client.change(json!([{ "range": range([0, 2], [0, 1]), "text": "" }]));
    let shown = client.notification("window/showMessage");
    assert!(shown["message"].as_str().unwrap().ends_with("ends before it starts"), "{shown}");
    assert_eq!(client.tokens("full", json!({}))["data"], json!([0, 0, 1, 2, 0, 0, 2, 1, 2, 0]));
    client.shut_down();
}
