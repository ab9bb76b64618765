//! YAML that is infrastructure code, told from configuration by its keys.

/// The keys that tell come within this many bytes, even after a licence.
const HEAD: usize = 2048;

/// What a YAML file describes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Manifest {
    /// Kubernetes resources.
    Resources,
    /// A Kubernetes custom resource definition.
    Definition,
    /// A CloudFormation stack or an Ansible playbook.
    Program,
    /// Ansible tasks, if it lies among them: any list looks so.
    Tasks,
}

impl Manifest {
    /// `None` for a file that is not YAML or a template of it, or is only configuration.
    pub fn of(name: &str, text: &[u8]) -> Option<Self> {
        let name = name.strip_suffix(".j2").unwrap_or(name);
        if !name.ends_with(".yaml") && !name.ends_with(".yml") {
            return None;
        }
        let head = &text[..text.len().min(HEAD)];
        let has = |start: &str| {
            let mut found = memchr::memmem::find_iter(head, start.as_bytes());
            found.any(|at| at == 0 || head[at - 1] == b'\n')
        };
        if has("apiVersion:") && has("kind:") {
            Some(if has("kind: CustomResourceDefinition") { Self::Definition } else { Self::Resources })
        } else if ["AWSTemplateFormatVersion", "Transform: AWS::", "- hosts:"].into_iter().any(has)
            || has("- name:") && has("  hosts:")
        {
            Some(Self::Program)
        } else {
            is_list(head).then_some(Self::Tasks)
        }
    }
}

fn is_list(text: &[u8]) -> bool {
    let mut lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    lines
        .find(|line| !matches!(line, [] | [b'#', ..] | [b'-', b'-', b'-']))
        .is_some_and(|line| line.starts_with(b"- "))
}
