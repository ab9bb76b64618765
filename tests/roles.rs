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
            (Test, "src/Shop.Tests/A.cs app/src/androidTest/java/A.kt ShopTests/A.swift benches/a.rs"),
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
                "tests/data.json a.json config.yaml vite.config.ts db/seeds.rb resources/lang/de/auth.php src/i18n/pt-BR.ts",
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

const GPL: &str = "GNU GENERAL PUBLIC LICENSE\nVersion 3, 29 June 2007\n";
const BSD: &str = "Redistribution and use in source and binary forms are permitted.\n";

/// A source file in C's syntax, which is like no other with another `name`.
fn source(name: &str, banner: &str) -> String {
    format!("/*\n * {}\n */\n{}", banner.replace('\n', "\n * "), numbered(160, |n| format!("{name}({n});")))
}

/// Checks `files` in a project called Orchard, under the GPL, whose own 24 files open with `banner`.
#[track_caller]
fn check_banners(banner: impl Fn(usize) -> String, files: &[(&str, &str, Role)]) {
    let own =
        (0..24).map(|n| (format!("src/part{n}/a.c"), source(&format!("own{n}"), &banner(n)), Production));
    let others = files
        .iter()
        .enumerate()
        .map(|(n, &(path, banner, role))| (path.to_owned(), source(&format!("other{n}"), banner), role));
    let all: Vec<_> = own.chain(others).collect();
    let all: Vec<_> = all.iter().map(|(path, text, role)| (path.as_str(), text.as_str(), *role)).collect();
    check(
        &[
            ("README.md", "# Orchard\n"),
            ("COPYING", GPL),
            ("AUTHORS", "Bob Cyd Dee Eve Gus Hal Ivy Joe Kit Lou\n"),
        ],
        &all,
    );
}

#[test]
fn a_strangers_banner_takes_a_second_sign() {
    check_banners(
        |_| "Copyright 2020 Acme".into(),
        &[
            ("src/hash.c", "Copyright (c) 2009 Ann Example\nSPDX-License-Identifier: MIT", Vendored),
            ("src/deep/er/plot.cpp", "Plotter\nVersion: 2.1.1\n(C) 2011 Bo Sample", Vendored),
            ("libs/edit/edit.c", "Copyright 2015 Cy Person", Vendored),
            ("src/pool.c", "Copied from https://github.com/someone/pools", Vendored),
            ("src/deep/er/patch.c", "Copyright 2021 Di Helper\nSPDX-License-Identifier: GPL-3.0", Production),
            ("src/deep/er/note.c", "Copyright 2021 Di Helper", Production),
            ("src/deep/er/sine.c", "Ported from Fortran.\nCopyright 1993 Ed Maths\nMIT License", Production),
            ("src/deep/er/sdk.c", "Part of Orchard. Copyright 2022 Flo Friend\nMIT License", Production),
            ("src/tip.c", "Taken from https://stackoverflow.com/a/1", Production),
            ("libs/core/core.c", "Version 1.2.3\nCopyright 2019 Acme Inc.\nMIT License", Production),
        ],
    );
}

#[test]
fn a_folder_of_strangers_is_a_copy_unless_it_leans_on_the_project() {
    let theirs = "Copyright 2016 Di Helper\nSPDX-License-Identifier: GPL-3.0";
    let mozilla =
        "Licensed under the MPL or the GPL.\nThe Initial Developer of the Original Code is Ed Maths.";
    let own = |_| "Copyright 2020 Acme".into();
    for banner in [theirs, mozilla] {
        let copies =
            ["src/z/a.c", "src/z/b.c", "src/z/c.c", "src/z/d.c"].map(|path| (path, banner, Vendored));
        check_banners(own, &[&copies[..], &[("src/z/glue.c", "Copyright 2020 Acme", Production)]].concat());
    }
    check_banners(
        own,
        &[
            ("src/one/plot-1.2.c", theirs, Vendored),
            ("src/two/fastheap.c", "Copyright 2016 Flo Friend\nhttps://example.org/fastheap", Vendored),
            ("src/three/themes.c", "Copyright 2016 Flo Friend\nhttps://example.org/flo", Production),
        ],
    );
    let around = [
        ("README.md", "# Orchard\n"),
        ("LICENSE", "MIT License\n\nCopyright (c) 2020 Acme\n"),
        ("main.c", CODE),
    ];
    for (extension, import) in [
        ("c", "#include \"core.h\""),
        ("py", "from app.models import Tree"),
        ("java", "package org.acme.pay;\nimport org.acme.Core;"),
    ] {
        let mark = if extension == "py" { "#" } else { "//" };
        let text = |name| {
            format!(
                "{mark} Copyright 2016 Di Helper\n{import}\n{}",
                numbered(40, |n| format!("{name}({n});"))
            )
        };
        let files = ["a", "b", "c", "d"].map(|name| (format!("app/pay/{name}.{extension}"), text(name)));
        check(&around, &files.each_ref().map(|(path, text)| (path.as_str(), text.as_str(), Production)));
    }
}

#[test]
fn libraries_under_a_full_source_folder_are_not_many_hands() {
    let own = (0..8)
        .map(|n| (format!("src/own{n}.c"), source(&format!("own{n}"), "Copyright 2020 Acme"), Production));
    let copies = ["Ann", "Flo", "Max", "Ned", "Oda", "Pam"].map(|name| {
        (format!("src/{name}/a.c"), source(name, &format!("Copyright 2012 {name}\n{BSD}")), Vendored)
    });
    let all: Vec<_> = own.chain(copies).collect();
    let all: Vec<_> = all.iter().map(|(path, text, role)| (path.as_str(), text.as_str(), *role)).collect();
    check(&[("README.md", "# Orchard\n"), ("COPYING", GPL)], &all);
}

#[test]
fn a_readme_or_a_manifest_may_present_a_work_of_its_own() {
    check(
        &[
            ("README.md", "# Orchard\n"),
            ("COPYING", GPL),
            ("parts/treeview/README.md", "# Tree-View\n\nhttps://github.com/lab/Tree-View/issues\n"),
            ("parts/redis/README.md", "# Redis\n\nOur client for https://github.com/redis/redis\n"),
            ("Zip/lgpl.txt", "GNU LESSER GENERAL PUBLIC LICENSE\n"),
            ("Zip/Zip.csproj", "<Copyright>Copyright (C) 2009 Bo Sample</Copyright>"),
        ],
        &[
            ("parts/treeview/src/a.py", CODE, Vendored),
            ("parts/redis/a.py", CODE, Production),
            ("Zip/A.cs", CODE, Vendored),
            ("schema.sql", "/*!40101 SET @OLD_SQL_MODE=@@SQL_MODE */;\nCREATE TABLE a (b int);\n", Generated),
            ("assets/js/graphs/echarts/scores.js", CODE, Production),
        ],
    );
}

#[test]
fn a_small_project_is_told_from_what_it_copied() {
    let theirs = |name| source(name, &format!("Copyright 2012 Somebody Else\n{BSD}"));
    let around = [("LICENSE", "MIT License\n\nCopyright (c) 2020 Acme\n"), ("main.c", CODE)];
    check(&around, &[("zip/a.c", &theirs("a"), Vendored), ("zip/b.c", &theirs("b"), Vendored)]);
    check(&around, &[("util.c", &theirs("a"), Vendored)]);
    let main = source("run", "Version 1.2.3\nCopyright 2020 Ann Example");
    let script = source("go", "@author Bo Sample\n@version 1.0.0");
    check(
        &[("COPYING", GPL), ("a.c", CODE), ("b.c", CODE)],
        &[("main.c", &main, Production), ("static/js/shop.js", &script, Production)],
    );
}

#[test]
fn a_fork_and_a_project_of_many_hands_keep_their_code() {
    // The licence changed with the owner, and the files kept their old banners.
    check_banners(|_| format!("Copyright 2012 Oldcorp\n{BSD}"), &[]);
    let people = ["Ann", "Bob", "Cyd", "Dee", "Eve", "Flo", "Gus", "Hal", "Ivy", "Joe", "Kit", "Lou"];
    check_banners(|n| format!("Copyright 2012 {}\n{BSD}", people[n % 12]), &[]);
}

#[test]
fn a_folder_on_other_terms_is_a_copy_unless_it_knows_the_project() {
    let upstream = "See https://github.com/lab/seg-net.\n";
    let around = [
        ("README.md", "# Orchard\n\nhttps://github.com/acme/orchard\n"),
        ("COPYING", GPL),
        ("buildlib/LICENSE", BSD),
        ("bindings/LICENSE", BSD),
        ("mobile/LICENSE", BSD),
        ("mobile/package.json", "{}"),
        ("daemon/COPYING", GPL),
        ("paid/LICENSE", "You need a subscription.\n"),
        ("models/SegNet/LICENSE", BSD),
        ("models/SegNet/setup.py", ""),
        ("models/SegNet/README.md", upstream),
        ("models/ranker/LICENSE", BSD),
        ("models/ranker/setup.py", ""),
        ("models/ranker/README.md", "https://github.com/acme/ranker\n"),
        ("libs/hexedit/license.txt", "GNU LESSER GENERAL PUBLIC LICENSE\n"),
        ("libs/shared/COPYING", GPL),
    ];
    let files = [
        ("buildlib/tools/a.py", CODE, Vendored),
        ("models/SegNet/a.py", CODE, Vendored),
        ("libs/hexedit/src/a.py", CODE, Vendored),
        ("bindings/a.py", "import orchard\n", Production),
        ("mobile/a.js", CODE, Production),
        ("daemon/a.py", CODE, Production),
        ("paid/a.py", CODE, Production),
        ("models/ranker/a.py", CODE, Production),
        ("libs/shared/a.py", CODE, Production),
    ];
    check(&around, &files);

    // The same, as an archive unpacks.
    let wrapped = |path: &str| &*format!("orchard-main/{path}").leak();
    check(
        &around.map(|(path, text)| (wrapped(path), text)),
        &files.map(|(path, text, role)| (wrapped(path), text, role)),
    );
}

#[test]
fn manifests_and_lock_files_say_what_a_tool_installed() {
    let skills = r#"{"skills": {"forms": {"sourceType": "github"}, "mine": {"sourceType": "local"}}}"#;
    let libman = r#"{"libraries": [{"library": "gridview@1.0", "destination": "ui/gridview"},
        {"library": "tiny-js@1.0", "destination": "ui/js"}]}"#;
    check_paths(
        &[
            ("skills-lock.json", skills),
            ("libman.json", libman),
            ("php/composer.json", r#"{"require": {"feeds/reader": "1"}, "config": {"vendor-dir": "./"}}"#),
            ("shop/composer.json", r#"{"require": {"acme/cart": "1"}}"#),
            ("fn/requirements.txt", "Slack-Sdk==3.1\n"),
        ],
        &[
            (
                Vendored,
                ".agents/skills/forms/SKILL.md skills/forms/run.py ui/gridview/a.js php/feeds/reader/a.php",
            ),
            (Vendored, "lib/six.py lib/idna/a.py lib/certifi/a.py lib/arrow/a.py lib/portend.py"),
            (Vendored, "fn/six.py fn/idna/a.py fn/urllib3/a.py fn/slack_sdk/a.py"),
            (Vendored, "flow-typed/npm/a.js xvba_modules/log/a.bas lua_modules/a.lua renv/library/a/a.R"),
            (Docs, ".agents/skills/mine/SKILL.md"),
            (Production, "ui/js/a.js php/own/a.php shop/acme/cart/a.php flow-typed/own.js"),
            (Production, "fn/handler.py fn/orders/a.py tools/lib/six.py tools/lib/own.py"),
        ],
    );
}

#[test]
fn a_generator_is_known_by_its_notice_its_signature_or_its_source() {
    let alembic = "def upgrade():\n    # ### commands auto generated by Alembic - please adjust! ###\n";
    let fallbacks = numbered(300, |n| format!(".c{n} {{\n  color: red;\n  color: var(--c);\n}}"));
    let variables = numbered(300, |n| format!(".c{n} {{\n  top: 0;\n  color: var(--c);\n}}"));
    check(
        &[("events.y", ""), ("calc.pegjs", "")],
        &[
            ("a.js", "/* parser generated by jison 0.4.18 */\nvar a;\n", Generated),
            ("b.hs", "-- parser produced by Happy Version 1.20.0\nb = 1\n", Generated),
            ("c.c", "#line 2 \"c.c\"\nint c;\n", Generated),
            ("parser.c", "#include \"tree_sitter/parser.h\"\n#define LANGUAGE_VERSION 14\n", Generated),
            ("D.java", "// $ANTLR 3.5.2 D.g\nclass D {}\n", Generated),
            ("events.c", CODE, Production),
            ("calc.js", CODE, Generated),
            ("Word_TLB.pas", "unit Word_TLB;\n", Generated),
            (
                "e.pas",
                "unit E;\n// The types declared in this file were generated from a library.\n",
                Generated,
            ),
            ("f.ts", "export type InputMaybe<T> = Maybe<T>;\n", Generated),
            ("g.py", alembic, Generated),
            ("h.css", &fallbacks, Generated),
            ("icons.css", &numbered(60, |n| format!(".i{n}:before {{ content: \"\\e9{n}\"; }}")), Generated),
            ("i.py", &format!("{alembic}    op.execute(fill)\n"), Production),
            ("j.css", &variables, Production),
            ("k.c", "void k() { puts(\"#line 1 \\\"k\\\"\"); }\n", Production),
            ("l.js", "// Wraps the parser generated by jison.\nvar l;\n", Production),
            ("grammar.yy", "%token A\n%%\ns: A;\n", Production),
        ],
    );
    let project = Scratch::new();
    project.write("rooms/r/r.yy", "{\n  \"resourceType\": \"GMRoom\",\n}\n");
    assert!(count(&project, &Options::default()).files.iter().all(|file| file.role != Production));
}

#[test]
fn a_readme_may_say_whose_style_sheet_it_is() {
    let sheet = |name: &str| numbered(200, |n| format!(".{name}{n} {{ top: 0; }}"));
    check(
        &[("README.md", "# Bin\n\nStyled with https://github.com/someone/pond.css.\n")],
        &[("assets/pond.css", &sheet("a"), Vendored), ("assets/site.css", &sheet("b"), Production)],
    );
}

#[test]
fn what_the_product_imports_is_production_whatever_its_folder_is_called() {
    let go = "package main\n\nimport (\n\t\"testing\"\n\t\"github.com/acme/shop/pkg/fixtures\"\n)\n";
    let rust = "mod bundled;\npub mod doc;\n#[cfg(feature = \"bench\")]\nmod benchmarks;\n";
    check_paths(
        &[
            ("api/src/app/funds.ts", "import { Index } from '@acme/api/services/benchmark/index';\n"),
            ("api/src/services/benchmark/index.spec.ts", ""),
            ("api/package.json", "{}"),
            ("web/src/main.ts", "import {\n  a,\n} from './examples/list';\nif (dev) import('./mocks/a');\n"),
            ("web/src/main.test.ts", "import a from './fixtures/a';\n"),
            ("web/package.json", "{}"),
            ("cli/src/lib.rs", rust),
            ("go/go.mod", ""),
            ("go/pkg/league/a.go", go),
            ("lab/app.py", "from samples.models import Sample\n"),
            ("lab/run_bench.py", "from bench import a\n"),
        ],
        &[
            (
                Production,
                "api/src/services/benchmark/index.ts web/src/examples/list.ts lab/samples/models.py",
            ),
            (Production, "cli/src/bundled/mod.rs cli/src/doc/mod.rs go/pkg/fixtures/a.go"),
            (Test, "api/src/services/benchmark/index.spec.ts web/src/mocks/a.ts web/src/fixtures/a.ts"),
            (Test, "cli/src/benchmarks/mod.rs lab/bench/a.py lab/samples/test_a.py lab/samples/tests/a.py"),
            (Example, "lab/examples/a.py"),
        ],
    );
}

#[test]
fn a_library_stays_vendored_though_it_is_imported() {
    let main = "import './vendor/grid';\nimport './bundled/zip';\nimport './extern/tar';\nimport './third_party/a';\n";
    check(
        &[("src/main.js", main), ("src/bundled/LICENSE", BSD), ("shop/orders/__init__.py", "")],
        &[
            ("src/vendor/grid.js", "import { cell } from './cell';\n", Vendored),
            ("src/bundled/zip.js", CODE, Vendored),
            ("src/extern/tar.js", "// Copyright 2010 Ann Example\ntar();\n", Vendored),
            ("src/third_party/a.js", CODE, Vendored),
            // A marketplace's vendors.
            ("shop/vendor/views.py", "from shop.orders.models import Order\n", Production),
        ],
    );
}

#[test]
fn a_file_that_imports_a_test_framework_is_a_test() {
    let suite = "import { expect } from 'vitest'\n";
    check(
        &[],
        &[
            ("src/store.contract.js", suite, Test),
            ("src/rig.py", "import pytest\n", Test),
            ("src/template.js", "write(\"import { a } from 'vitest'\");\n", Production),
        ],
    );
    check(&[("README.md", "# vitest-matchers\n")], &[("src/index.js", suite, Production)]);
}

#[test]
fn a_notebook_that_ends_in_a_comment_is_read() {
    let chunks =
        ["```{r}\nx <- 1\n# generated values", "text\n# generated from this", "```{r}\n# Copyright 2020 Ann"];
    for text in chunks {
        let project = Scratch::new();
        project.write("study.Rmd", text).write("lib/more.qmd", text).write("LICENSE", "Copyright 2020 Bo\n");
        assert_eq!(
            count(&project, &Options::default()).files.iter().filter(|it| it.path.ends_with("md")).count(),
            2
        );
    }
}
