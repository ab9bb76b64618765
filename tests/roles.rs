//! The role of each kind of file, and that one file alone is judged as it is in a whole count.

use crate::common::Scratch;
use see_estimate::count::Role::{self, *};
use see_estimate::count::{Count, Counter, Options};
use see_estimate::progress::Silent;
use see_estimate::source::Source;

/// Too short to be a duplicate of anything.
const CODE: &str = "x = 1\n";

fn count(project: &Scratch, options: &Options) -> Count {
    Counter::new(options).count(&Source::open(project.root(), None).unwrap(), &Silent).unwrap()
}

/// Checks each file's role on disk, in a commit, and one file at a time. `around` is only there.
#[track_caller]
fn check_with(options: &Options, around: &[(&str, &str)], files: &[(&str, &str, Role)]) {
    let project = Scratch::repository();
    for (path, text) in around.iter().copied().chain(files.iter().map(|&(path, text, _)| (path, text))) {
        project.write(path, text);
    }
    project.commit();
    let counter = Counter::new(options);
    for rev in [None, Some("HEAD")] {
        let source = Source::open(project.root(), rev).unwrap();
        let whole = counter.count(&source, &Silent).unwrap();
        let classifier = counter.classifier(&source);
        let mut wrong = Vec::new();
        for &(path, text, role) in files {
            let file = whole.files.iter().find(|file| file.path == path);
            if file.map(|file| file.role) != Some(role) {
                wrong.push(format!("{path}: {:?}, not {role:?}", file.map(|file| (file.role, file.rule))));
            } else if role != Duplicate {
                assert_eq!(classifier.classify(path, text.as_bytes()).as_ref(), file);
            }
        }
        assert!(wrong.is_empty(), "{wrong:#?}");
    }
}

#[track_caller]
fn check(around: &[(&str, &str)], files: &[(&str, &str, Role)]) {
    check_with(&Options::default(), around, files);
}

/// For roles that a path decides. Each list of paths is separated by white space.
#[track_caller]
fn check_paths(around: &[(&str, &str)], lists: &[(Role, &str)]) {
    let files =
        lists.iter().flat_map(|&(role, paths)| paths.split_whitespace().map(move |path| (path, CODE, role)));
    check(around, &files.collect::<Vec<_>>());
}

fn numbered(lines: usize, line: impl Fn(usize) -> String) -> String {
    (0..lines).map(|number| line(number) + "\n").collect()
}

#[test]
fn each_ecosystem_has_its_conventions() {
    check_paths(
        &[
            ("site/mkdocs.yml", ""),
            ("env/pyvenv.cfg", ""),
            ("report/lcov.info", ""),
            ("pom.xml", ""),
            ("ui/a.ts", ""),
            ("ui/b.css", ""),
        ],
        &[
            (
                Production,
                "main.py .github/scripts/release.sh db/migrate/1_users.rb Dockerfile infra/main.tf src/latest.py",
            ),
            (
                Test,
                "tests/a.py test_a.py pkg/a_test.go src/a.spec.ts src/__tests__/a.js spec/a.rb src/test/java/A.java",
            ),
            (
                Test,
                "src/Shop.Tests/A.cs app/src/androidTest/java/A.kt ShopTests/A.swift benches/a.rs tests/data.json",
            ),
            (Test, "src/integration/groovy/A.groovy features/steps/a.py"),
            (Generated, "go.sum Gemfile.lock ui/b-rtl.css"),
            (Example, "examples/a.py demo/a.js src/Button.stories.tsx"),
            (
                Generated,
                "package-lock.json Cargo.lock a.min.js api.pb.go Form.Designer.cs db/schema.rb dist/a.js",
            ),
            (
                Generated,
                "target/a.java report/a.html ui/a.js prisma/migrations/1/migration.sql pit/A.java.html",
            ),
            (
                Vendored,
                "vendor/a.go node_modules/a/index.js src/third_party/a.c tests/vendor/a.py env/bin/a.py",
            ),
            (Vendored, "wwwroot/lib/a/a.js static/libs/grid/a.js gradlew.bat public/jquery-ui-1.12/a.css"),
            (Docs, "README.md docs/conf.py site/theme/a.html .claude/hooks/a.sh"),
            (
                Data,
                "a.json config.yaml vite.config.ts db/seeds.rb resources/lang/de/auth.php src/i18n/pt-BR.ts",
            ),
        ],
    );
}

#[test]
fn a_package_or_feature_may_have_any_name() {
    check_paths(
        &[("django/__init__.py", ""), ("django/test/__init__.py", "")],
        &[
            (Production, "src/main/java/com/example/demo/App.java src/main/java/org/shop/vendor/Vendor.java"),
            (
                Production,
                "src/main/java/org/junit/test/RepeatedTest.java src/com/example/App.java src/vendor/Order.java com/example/A.java",
            ),
            (Production, "app/Http/Controllers/Vendor/Shop.php src/pages/docs/index.tsx src/build/plan.rs"),
            (
                Production,
                "django/test/client.py src/_pytest/fixtures.py src/Framework/TestCase.php lib/test.js",
            ),
            (Production, "src/app/app.config.ts src/i18n/index.ts src/commands/test.rs"),
        ],
    );
    let google_test = [("CMakeLists.txt", "\nproject(googletest)")];
    check_paths(&google_test, &[(Production, "googletest/include/gtest/gtest.h")]);
    check_paths(&[("README.md", "# RSpec Mocks\n")], &[(Production, "lib/rspec/mocks/proxy.rb")]);
}

#[test]
fn a_notice_counts_in_an_opening_comment_only() {
    let licence = "// Permission is granted.\n".repeat(30);
    check(
        &[],
        &[
            ("a.go", &format!("{licence}\n// Code generated by sqlc. DO NOT EDIT.\npackage a\n"), Generated),
            ("b.cs", "// <auto-generated />\nclass B {}\n", Generated),
            ("c.py", "# Generated by Django 4.2 on 2024-01-01\nx = 1\n", Generated),
            ("d.rs", "// @generated\nfn d() {}\n", Generated),
            ("e.c", "/* This file was automatically generated. */\nint e;\n", Generated),
            ("f.sql", "-- MySQL dump 10.13\nCREATE TABLE t (a int);\n", Generated),
            ("g.html", "<html><meta name=\"generator\" content=\"Hugo 0.1\"></html>\n", Generated),
            ("h.go", "package h\nconst header = \"// Code generated by h. DO NOT EDIT.\"\n", Production),
            ("i.java", "class I { void f() {\n// TODO Auto-generated method stub\n} }\n", Production),
            (
                "j.py",
                "\"\"\"\nSettings.\n\nGenerated by 'django-admin startproject'.\n\"\"\"\nx = 1\n",
                Production,
            ),
            ("k.py", "# Parses the reports that are generated by the scanner.\nx = 1\n", Production),
            ("m.c", "/*\n * Code generated for Simulink model 'm'.\n */\nint m;\n", Generated),
            ("n.py", "# Generated by Django 4.2\nx = [migrations.RunPython(fill)]\n", Production),
            ("o.c", "/* Code generated for this function is slow. */\nint o;\n", Production),
            ("l.ts", "// Generated by Claude\nlet l = 1;\n", Production),
        ],
    );
}

#[test]
fn shape_gives_away_builds_and_tables() {
    let table = format!("int t[] = {{\n{}}};\n", numbered(300, |n| format!("  {{ {n}, \"n{n}\", 0x1f }},")));
    let calls = format!("def f():\n{}", numbered(300, |n| format!("    step({n}, 'a')")));
    let image = format!("const a = 'data:{}';\nshow(a);\n", "A".repeat(5000));
    check(
        &[],
        &[
            ("min.js", &"function a(b){return b+1};".repeat(100), Generated),
            ("out.js", "var a = 1;\n//# sourceMappingURL=out.js.map\n", Generated),
            ("built.css", &numbered(1000, |n| format!(".c{n} {{ display: -ms-flexbox; }}")), Generated),
            ("table.c", &table, Data),
            ("rows.sql", &numbered(300, |n| format!("INSERT INTO t VALUES ({n}, 'a');")), Data),
            ("named.sql", &numbered(300, |n| format!("(large, 'a{n}'),")), Data),
            ("icons.h", &numbered(2000, |n| format!("# define\tICON_{n} \"a\"")), Data),
            ("MAP.CPY", "           02  NAMEL    COMP  PIC  S9(4).\n", Generated),
            ("calls.py", &calls, Production),
            ("image.js", &image, Production),
            ("schema.sql", &numbered(100, |n| format!("CREATE TABLE t{n} (\n  id int\n);")), Production),
        ],
    );
}

#[test]
fn copied_libraries_are_told_from_a_projects_own_code() {
    let body = |name: &str| numbered(200, |n| format!("{name}({n});"));
    let licence = |holder: &str| format!("MIT License\n\nCopyright (c) 2020 {holder}\n");
    check(
        &[
            ("LICENSE", &licence("Acme")),
            ("package.json", r#"{"name": "chart"}"#),
            ("components.json", r#"{"aliases": {}}"#),
            ("lib/zip/LICENSE", &licence("Somebody Else")),
            ("lib/core/LICENSE", &licence("Acme")),
        ],
        &[
            ("static/js/jquery.cookie.js", &body("a"), Vendored),
            ("static/js/slider.js", "/*! Slider v2.1.0 | (c) Somebody | MIT */\nslide();\n", Vendored),
            ("src/stb_image.h", &body("b"), Vendored),
            ("lib/zip/zip.c", CODE, Vendored),
            ("src/components/ui/dialog.tsx", CODE, Vendored),
            ("src/components/ui/invoice.tsx", CODE, Production),
            ("lib/core/core.c", CODE, Production),
            ("static/js/app.js", &format!("/* App v1.0.0, copyright Acme */\n{}", body("c")), Production),
            ("js/chart.js", &format!("/*! Chart v1.0.0 | MIT license */\n{}", body("d")), Production),
            ("resources/js/bootstrap.js", CODE, Production),
        ],
    );
}

#[test]
fn whole_libraries_are_known_by_what_a_release_leaves_behind() {
    let apache = "Apache License\nVersion 2.0, January 2004\n";
    let theirs = "Copyright (c) 2012 Somebody Else\n";
    check_paths(
        &[
            ("README.md", "# Monitor\n"),
            ("LICENSE", apache),
            ("include/fmt/LICENSE.rst", theirs),
            ("sdk/node/LICENSE", theirs),
            ("sdk/node/package.json", "{}"),
            ("fs/flash/LICENCE", theirs),
            ("mbedtls/LICENSE", apache),
            ("parser-1.2.3/COPYING", apache),
            ("lambda/six-1.16.dist-info/RECORD", ""),
            ("wp-content/plugins/forms/readme.txt", ""),
        ],
        &[
            (Vendored, "include/fmt/a.h mbedtls/a.c parser-1.2.3/a.c lambda/six/a.py compress/src/zutil.c"),
            (
                Vendored,
                "Drivers/STM32F1xx_HAL_Driver/Src/a.c Src/system_stm32f1xx.c wp-content/plugins/forms/a.php",
            ),
            (Production, "sdk/node/a.js src/tls/mbedtls/a.c db/release-1.2.3/a.sql lambda/shop/a.py"),
            (Production, "Drivers/Motor/a.c fs/flash/a.c src/lapi.c wp-content/plugins/shop/a.php"),
        ],
    );
    // The folder in which an archive was unpacked.
    check_paths(&[("parser-1.2.3/LICENSE", theirs)], &[(Production, "parser-1.2.3/a.c")]);
}

#[test]
fn a_workspace_member_may_be_named_for_the_library_that_it_wraps() {
    let licence = "Copyright (c) 2015 Ann Example\n";
    check(
        &[("LICENSE", licence), ("crates/pcre2/LICENSE", licence)],
        &[("crates/pcre2/src/lib.rs", "fn f() {}\n", Production)],
    );
}

#[test]
fn a_released_python_package_beside_loose_scripts_is_a_copy() {
    let package = ("evolve/__init__.py", "# Under the MIT license.\n__author__ = 'A'\n__version__ = '1.1'\n");
    let with = |file: (&str, &str), role| {
        check_paths(&[package, ("run.py", CODE), ("README.md", "# Faces\n"), file], &[(role, "evolve/a.py")]);
    };
    with(("notes.txt", ""), Vendored);
    with(("setup.py", ""), Production);
    with(("README.md", "# Faces\n\nRun `evolve` to breed them.\n"), Production);
}

#[test]
fn yaml_and_xml_are_production_where_they_are_code() {
    let resource = |kind: &str, lines| {
        format!("# A\napiVersion: v1\nkind: {kind}\nspec:\n{}", numbered(lines, |n| format!("  k{n}: 1")))
    };
    let definition = resource("CustomResourceDefinition", 300);
    check(
        &[("chart/Chart.yaml", "apiVersion: v2\nname: a\n")],
        &[
            ("deploy/app.yaml", &resource("Deployment", 20), Production),
            ("deploy/install.yaml", &resource("Deployment", 2000), Data),
            ("examples/app.yaml", &resource("Deployment", 21), Example),
            ("chart/templates/crd.yaml", &definition, Generated),
            ("roles/a/templates/crd.yml.j2", &definition, Generated),
            ("chart/templates/a.yaml", "{{ include \"a\" . }}\n", Production),
            ("chart/values.yaml", "replicas: 1\n", Data),
            ("vpc.yaml", "---\nAWSTemplateFormatVersion: '2010-09-09'\n", Production),
            ("site.yml", "- name: Set up\n  hosts: all\n", Production),
            ("tasks/dock.yml", "- name: Copy\n  copy: {}\n", Production),
            ("roles/a/tasks/keys.yml", "---\n# Keys\n  - debug: var=a\n", Production),
            ("people.yml", "- name: A\n", Data),
            ("molecule/default/converge.yml", "- hosts: all\n", Test),
            ("app/src/main/res/layout-land/main.xml", "<a/>\n", Production),
            ("app/src/main/res/drawable/icon.xml", "<a/>\n", Data),
        ],
    );
}

#[test]
fn translations_are_told_from_other_data() {
    let project = Scratch::new();
    let translated =
        ["a/messages_pt_BR.properties", "de.po", "locales/fr.json", "res/values-de-rDE/strings.xml"];
    for path in
        translated.iter().chain(&["a/app_test.properties", "locales/de/a.md", "res/values-night/a.xml"])
    {
        project.write(path, CODE);
    }
    let files = count(&project, &Options::default()).files;
    let found: Vec<_> = files
        .iter()
        .filter(|file| file.rule == see_estimate::count::Rule::Translation)
        .map(|file| &file.path)
        .collect();
    assert_eq!(found, translated);
}

#[test]
fn hiding_a_language_from_the_colour_bar_changes_no_role() {
    let attributes =
        "* linguist-vendored\n*.py -linguist-vendored\n*.js linguist-documentation\n*.c linguist-generated\n";
    check_paths(
        &[(".gitattributes", attributes)],
        &[(Production, "a.css a.js a.py"), (Vendored, "vendor/a.py"), (Generated, "a.c")],
    );
}

#[test]
fn rust_tests_are_found_by_target_and_by_module() {
    let manifest = "[package]\nname = 'a'\n[[bin]]\nname = 'b'\npath = 'examples/tool.rs'\n\
        [[test]]\nname = 't'\npath = 'checks/main.rs'\n[[example]]\nname = 'e'\npath = 'show.rs'\n";
    let root = "mod real;\n#[cfg(test)]\nmod rig;\n#[cfg(test)]\n#[path = \"odd/one.rs\"]\nmod one;\n";
    let code = "fn f() {}\n";
    check(
        &[("Cargo.toml", manifest)],
        &[
            ("src/lib.rs", root, Production),
            ("src/real.rs", "fn f() {}\n#[cfg(test)]\nmod proofs;\n", Production),
            ("src/proofs.rs", code, Production),
            ("examples/tool.rs", code, Production),
            ("src/real/proofs.rs", code, Test),
            ("src/rig/mod.rs", code, Test),
            ("src/rig/deep/part.rs", code, Test),
            ("src/odd/one.rs", code, Test),
            ("checks/helper.rs", code, Test),
            ("show.rs", code, Example),
        ],
    );
}

#[test]
fn attributes_override_conventions_and_settings_override_both() {
    let attributes = "api/** linguist-generated\napi/hand.py -linguist-generated\nvendor/** linguist-vendored=false\n\
        guide/* linguist-documentation\n*.js linguist-language=Python\n";
    let roles =
        [(Production, vec!["api/mine.py".into(), "tests/tool/".into()]), (Vendored, vec!["old".into()])];
    check_with(
        &Options { roles: roles.into(), ..Options::default() },
        &[(".gitattributes", attributes), ("sub/.gitattributes", "*.py linguist-vendored\n")],
        &[
            ("api/made.py", CODE, Generated),
            ("api/hand.py", CODE, Production),
            ("vendor/ours.py", CODE, Production),
            ("guide/a.py", CODE, Docs),
            ("sub/deep/a.py", CODE, Vendored),
            ("api/mine.py", CODE, Production),
            ("tests/tool/a.py", CODE, Production),
            ("src/old/a.py", CODE, Vendored),
        ],
    );
}

#[test]
fn one_copy_stays_and_it_is_the_products() {
    let long = |middle: usize| numbered(2000, |n| format!("step({})", if n == 500 { middle } else { n }));
    check(
        &[],
        &[
            ("z/deep/kept.py", &long(100), Production),
            ("z/deep/later.py", &long(100), Duplicate),
            ("tests/a.py", &long(100), Duplicate),
            ("vendor/a.py", &long(100), Vendored),
            ("z/nearly.py", &long(101), Production),
            ("a/tiny.py", CODE, Production),
            ("b/tiny.py", CODE, Production),
        ],
    );
}

#[test]
fn prose_in_a_notebook_is_not_production() {
    let cells =
        r#"[{"cell_type": "markdown", "source": ["Words\n"]}, {"cell_type": "code", "source": ["x = 1\n"]}]"#;
    let project = Scratch::new();
    project.write("a.ipynb", format!(r#"{{"cells": {cells}, "metadata": {{}}, "nbformat": 4}}"#));
    let count = count(&project, &Options::default());
    let logical: Vec<_> =
        count.logical(Production).into_iter().map(|(language, lines)| (language.name(), lines)).collect();
    assert_eq!(logical, [("Python", 1)]);
    assert!(count.by_language(Docs).keys().any(|language| language.name() == "Markdown"));
}

#[test]
fn settings_give_extensions_a_language() {
    let project = Scratch::new();
    project.write("a.Rules2", CODE).write("b.js", CODE);
    let python = "python".parse().unwrap();
    let options = Options { languages: [(".rules2".into(), python)].into(), ..Options::default() };
    let languages: Vec<_> = count(&project, &options).files.iter().map(|file| file.language.name()).collect();
    assert_eq!(languages, ["Python", "JavaScript"]);
}

#[test]
fn a_counter_that_remembers_blobs_still_judges_each_revision_afresh() {
    let project = Scratch::repository();
    let before = project.write("a.py", CODE).commit();
    let after = project.write(".gitattributes", "a.py linguist-generated\n").commit();
    let counter = Counter::new(&Options::default());
    let role = |rev: &str| {
        counter.count(&Source::open(project.root(), Some(rev)).unwrap(), &Silent).unwrap().files[0].role
    };
    assert_eq!([role(&before), role(&after), role(&before)], [Production, Generated, Production]);
}
