//! What a file's own name and text say of its role.

use super::conventions::files::{self, Name};
use super::conventions::{any_of, folders, has};
use super::{Rule, banner::Head, header, shape};
use crate::count::scan::Scan;
use crate::count::{Kind, Language, Lines};
use crate::source::path;
use memchr::memmem;
use once_cell::sync::Lazy;
use regex::bytes::Regex;

/// A smaller file weighs too little to be worth judging by its banner.
const BANNER_LINES: u64 = 30;
/// A file's imports come within this many bytes.
const IMPORTS: usize = 2048;
/// The keys that tell infrastructure from configuration come within this many bytes, even after a licence.
const YAML_HEAD: usize = 2048;
/// A longer custom resource definition is the schema that a tool derives from an operator's types.
const DEFINITION_LINES: u64 = 200;
/// A longer file of Kubernetes resources is a release that was downloaded, or a chart that was rendered.
const RESOURCES_LINES: u64 = 1000;

/// The evidence in one file, apart from the folders around it.
#[derive(Debug, Default)]
pub struct Signs {
    pub name: Option<Name>,
    /// Its lines of code, in all languages.
    pub code: u64,
    /// The rule by which a program wrote it.
    pub generated: Option<Rule>,
    /// The rule by which it is data, though written as source.
    pub data: Option<Rule>,
    /// The rule by which it is infrastructure, though written in YAML.
    pub infrastructure: Option<Rule>,
    pub head: Option<Head>,
    /// It imports a framework for tests.
    pub imports_tester: bool,
    /// It is named like a test, and declares tests to a framework.
    pub declares_tests: bool,
    /// It is named like a test, and asserts or runs something.
    pub checks: bool,
}

impl Signs {
    pub fn of(path: &str, language: Language, text: &[u8], scan: &Scan) -> Self {
        let name = files::BY_NAME.get(path, false).copied();
        let extension = path::split_extension(path::split(path).1).1;
        let mut lines = Lines::default();
        scan.parts.iter().for_each(|part| lines += part.lines);
        let is_suspect = matches!(name, Some(Name::LikelyTest | Name::PerhapsTest));
        let declares =
            |line: &[u8]| files::TEST_DECLARATIONS.iter().any(|start| line.starts_with(start.as_bytes()));
        let holds = |word: &&str| memmem::find(text, word.as_bytes()).is_some();
        let is_code = matches!(language.kind(), Kind::Programming | Kind::Markup) && extension != "ipynb";
        let is_web = matches!(extension, "js" | "mjs" | "cjs" | "css" | "scss" | "less");
        Self {
            name,
            code: lines.code,
            infrastructure: infrastructure(path, text, lines.code),
            generated: header::generated(language, text)
                .or_else(|| is_code.then(|| shape::built(extension, text, lines))?),
            data: is_code.then(|| shape::data(extension, language, text, lines)).flatten(),
            head: (is_web || is_code && lines.code >= BANNER_LINES)
                .then(|| Head::keep(language, text, is_web))
                .flatten(),
            imports_tester: imports_tester(extension, text),
            declares_tests: is_suspect
                && text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_start).any(declares),
            checks: is_suspect && files::CHECKS.iter().any(holds),
        }
    }
}

fn imports_tester(extension: &str, text: &[u8]) -> bool {
    static TESTERS: Lazy<Regex> = Lazy::new(|| any_of(files::TESTERS));
    let head = &text[..text.len().min(IMPORTS)];
    matches!(extension, "js" | "jsx" | "mjs" | "ts" | "tsx" | "py")
        && TESTERS.find(head).is_some_and(|found| {
            let line = head[..found.end() - 1].rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
            line.starts_with(b"import ") || line.starts_with(b"} ")
        })
}

/// The rule for Kubernetes resources, CloudFormation stacks, and Ansible playbooks and tasks.
fn infrastructure(path: &str, text: &[u8], code: u64) -> Option<Rule> {
    let name = path.strip_suffix(".j2").unwrap_or(path);
    let head =
        (name.ends_with(".yaml") || name.ends_with(".yml")).then(|| &text[..text.len().min(YAML_HEAD)])?;
    let has_key = |start: &str| memmem::find_iter(head, start).any(|at| at == 0 || head[at - 1] == b'\n');
    if has_key("apiVersion:") && has_key("kind:") {
        let is_schema = has_key("kind: CustomResourceDefinition") && code > DEFINITION_LINES;
        let by_hand = (code <= RESOURCES_LINES).then_some(Rule::Infrastructure);
        return if is_schema { Some(Rule::ResourceSchema) } else { by_hand };
    }
    let mut lines = head.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let first = lines.find(|line| !matches!(line, [] | [b'#', ..] | [b'-', b'-', b'-']))?;
    let is_code = ["AWSTemplateFormatVersion", "Transform: AWS::", "- hosts:"].into_iter().any(has_key)
        || has_key("- name:") && has_key("  hosts:")
        // Any list looks like Ansible's tasks, so only its folder tells.
        || first.starts_with(b"- ") && path.split('/').any(|folder| has(folders::TASKS, folder));
    is_code.then_some(Rule::Infrastructure)
}
