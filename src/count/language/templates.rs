//! Languages made of tags: HTML, XML and the templates laid over them.

use super::{Language, row};

/// A stretch of a page that is not the page's own text.
#[derive(Debug, Clone, Copy)]
pub enum Island {
    /// From the first text to the second.
    Comment(&'static str, &'static str),
    /// A template's statement, such as `{% if … %}`: one logical line.
    Directive(&'static str, &'static str),
    /// A template's statement with no closer, such as `@if`.
    Keyword(&'static str),
    /// Text in which nothing opens.
    Verbatim(&'static str, &'static str),
    /// Statements in the named language.
    Code(&'static str, &'static str, &'static str),
    /// Statements in the file's own language, up to where its lexer leaves them. The rest is HTML.
    Native(&'static str),
}

use Island::*;

impl Island {
    /// The text that starts it.
    pub fn open(self) -> &'static str {
        match self {
            Comment(open, _) | Directive(open, _) | Keyword(open) | Verbatim(open, _) => open,
            Code(open, ..) | Native(open) => open,
        }
    }
}

const JINJA: [Island; 3] =
    [Comment("{#", "#}"), Comment("{% comment %}", "{% endcomment %}"), Directive("{%", "%}")];

/// Islands by language, besides `<!-- -->`.
#[rustfmt::skip]
pub const TABLE: &[(&str, &[Island])] = &[
    ("XML, SVG, XSL, XAML, AXAML, MSBuild, .NET Resource, NuGet Config, Visual Studio Project", &[
        Verbatim("<![CDATA[", "]]>"),
    ]),
    // Django's, Flask's and Hugo's templates are named `.html`.
    ("HTML", &[Comment("{# ", "#}"), JINJA[1], JINJA[2], Comment("{{/*", "*/}}")]),
    ("Jinja2, Nunjucks, Twig, Tera", &JINJA),
    ("Liquid", &[JINJA[1], Comment("{%- comment -%}", "endcomment -%}"), JINJA[2]]),
    ("Vue, Polly", &[]),
    ("Svelte", &[Keyword("{#"), Keyword("{:else if"), Keyword("{@")]),
    ("Astro", &[Code("---", "\n---", "TypeScript")]),
    ("PHP", &[Native("<?php"), Native("<?PHP"), Native("<?="), Native("<? "), Native("<?\n"), Native("<?\r")]),
    ("Blade", &[Comment("{{--", "--}}"), Code("<?php", "?>", "PHP"), Keyword("@")]),
    ("Razor", &[
        Comment("@*", "*@"), Code("@{", "}", "C#"), Code("@code {", "}", "C#"), Code("@functions {", "}", "C#"), Keyword("@"),
    ]),
    ("Twirl", &[Comment("@*", "*@"), Keyword("@")]),
    ("Ruby HTML, EJS", &[Comment("<%#", "%>"), Directive("<%", "%>")]),
    ("EEx", &[Comment("<%#", "%>"), Comment("<%!--", "--%>"), Directive("<%", "%>")]),
    ("JSP", &[Comment("<%--", "--%>"), Directive("<%@", "%>"), Directive("<%=", "%>"), Code("<%", "%>", "Java")]),
    ("ASP.NET", &[Comment("<%--", "--%>"), Directive("<%", "%>")]),
    ("Handlebars, Mustache", &[Comment("{{!--", "--}}"), Comment("{{!", "}}"), Directive("{{", "}}")]),
    ("Go HTML", &[Comment("{{/*", "}}"), Comment("{{- /*", "}}"), Directive("{{", "}}")]),
    ("FreeMarker", &[Comment("<#--", "-->"), Keyword("<#"), Keyword("<@")]),
    ("Apache Velocity", &[Comment("#*", "*#"), Comment("##", "\n"), Keyword("#")]),
    ("Smarty", &[Comment("{*", "*}"), Keyword("{")]),
    ("Dust.js", &[Comment("{!", "!}"), Keyword("{#"), Keyword("{?")]),
    ("ColdFusion", &[Comment("<!---", "--->")]),
];

impl Language {
    /// If it is made of tags, its islands, longest opener first.
    pub(in crate::count) fn islands(self) -> Option<Vec<Island>> {
        let mut islands = row(TABLE, self)?.to_vec();
        islands.push(Comment("<!--", "-->"));
        islands.sort_by_key(|island| std::cmp::Reverse(island.open().len()));
        Some(islands)
    }
}
