//! The inputs of the rows, each as one piece until a row cuts it.

use crate::generated;
use crate::input::{Cut, Input, Origin};
use crate::package::Package::{self, Crate, Debian, Npm, Pypi};

const fn files(
    name: &'static str,
    packages: &'static [Package],
    folder: &'static str,
    ending: &'static str,
) -> Input {
    Input { name, origin: Origin::Files { packages, folder, ending }, cut: Cut::Whole }
}

const fn generate(name: &'static str, description: &'static str, make: fn() -> String) -> Input {
    Input { name, origin: Origin::Generated { description, make }, cut: Cut::Whole }
}

const SQLITE_CRATE: Package = Crate("libsqlite3-sys", "0.41.0");
const ZSTD_CRATE: Package = Crate("zstd-sys", "2.0.16");
const SYN_CRATE: Package = Crate("syn", "3.0.15");
const TOKIO_CRATE: Package = Crate("tokio", "1.47.1");
const DJANGO_WHEEL: Package = Pypi("django", "5.2.20");
const BOOTSTRAP_PACKAGE: Package = Npm("bootstrap", "5.3.3");

pub const SQLITE: Input = files("sqlite", &[SQLITE_CRATE], "sqlite3/", "sqlite3.c");
pub const ZSTD: Input = files("zstd", &[ZSTD_CRATE], "zstd/lib/", ".c");
pub const SYN: Input = files("syn", &[SYN_CRATE], "src/", ".rs");
pub const DJANGO: Input = files("django", &[DJANGO_WHEEL], "django/", ".py");
pub const POSTGRES: Input = files("postgres", &[Debian("postgresql-15")], "usr/share/", ".sql");
pub const PROTOBUF: Input =
    files("protobuf", &[Debian("golang-google-protobuf-dev")], "usr/share/", ".go");
pub const THREE: Input = files("three", &[Npm("three", "0.170.0")], "src/", ".js");
pub const REACT: Input =
    files("react-dom", &[Npm("react-dom", "18.3.1")], "cjs/", "react-dom.development.js");
pub const WORDPRESS: Input =
    files("wordpress", &[Debian("wordpress")], "usr/share/wordpress/wp-includes/", ".php");
pub const PROSODY: Input = files("prosody", &[Debian("prosody")], "usr/", ".lua");
pub const BOOTSTRAP: Input = files("bootstrap", &[BOOTSTRAP_PACKAGE], "dist/css/", ".css");
pub const GOOGLE_APIS: Input =
    files("googleapis", &[Pypi("googleapis-common-protos", "1.76.0")], "google/", ".proto");
pub const MANIFESTS: Input = files(
    "manifests",
    &[Crate("web-sys", "0.3.109"), TOKIO_CRATE, SYN_CRATE, SQLITE_CRATE, ZSTD_CRATE],
    "",
    "Cargo.toml",
);

pub const BOTOCORE: Input =
    files("botocore", &[Pypi("botocore", "1.29.165")], "botocore/", "service-2.json");
pub const MDN: Input = files("mdn", &[Npm("@mdn/browser-compat-data", "5.0.0")], "", "data.json");
pub const BORDERS: Input =
    files("borders", &[Npm("world-countries", "5.0.0")], "data/", ".geo.json");
pub const SOURCE_MAPS: Input = files("source-maps", &[BOOTSTRAP_PACKAGE], "dist/js/", ".map");

pub const CHINESE: Input = files("chinese", &[Debian("fortunes-zh")], "usr/share/games/", ".u8");
pub const TRANSLATIONS: Input =
    files("translations", &[DJANGO_WHEEL], "django/conf/locale/", ".po");
pub const FRENCH: Input = files("french", &[DJANGO_WHEEL], "django/", "/fr/LC_MESSAGES/django.po");
pub const CHANGELOG: Input = files("changelog", &[TOKIO_CRATE], "", "CHANGELOG.md");

pub const HUGE_STRING: Input =
    generate("huge-string", "one JSON string of 20 MB", generated::huge_json_string);
pub const CYPHER: Input =
    generate("cypher", "5,000 queries of five shapes", generated::cypher_queries);
pub const LUA_LINE: Input =
    generate("lua-line", "2,000 statements and comments on one line", generated::lua_on_one_line);
