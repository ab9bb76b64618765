//! What a folder's name, or a file in it, says of everything under it. Names are in lower case.

use super::{Zone, globs};
use crate::count::role::Rule;
use crate::source::patterns::Patterns;
use once_cell::sync::Lazy;
use rustc_hash::FxHashMap;

/// Folders that open the zone of sources.
pub const SOURCES: &str = "src source sources lib pkg internal cmd include";

/// Folders that open the zone of features.
pub const FEATURES: &str = "app pages routes controllers controller components features view views screens \
    handlers models services domain api commands resolvers endpoints providers";

/// Under `src/<source set>/`, the folders that hold JVM packages.
pub const JVM_ROOTS: &str = "java kotlin scala groovy clojure scala-2 scala-3 scala-2.12 scala-2.13";

/// The first names of JVM packages.
pub const JVM_DOMAINS: &str = "com org net io edu gov";

/// Folders of files served to browsers as they are.
pub const ASSETS: &str = "static assets asset public public_html wwwroot www webroot webapp web htdocs media \
    js javascript javascripts css stylesheets scripts styles scss sass less content resources theme themes";

/// Those of them that are never a program's own source root.
pub const SERVED: &str = "static assets public public_html wwwroot www webroot webapp htdocs";

/// Folders where libraries are put, though a project's own code may be too.
pub const SHELVES: &str = "lib libs library libraries plugins plugin ext extlib contrib support addons";

/// Those of them that seldom hold anything but libraries.
pub const LIBRARIES: &str = "libs libraries extlib";

/// Folders of a project's own parts, which may have a licence of their own.
pub const PARTS: &str = "src source lib include app server client backend frontend web ui api core cli sdk tools \
    scripts firmware contracts ee enterprise pro android ios";

/// Conventional names that a product also gives to its own modules and features.
pub const AMBIGUOUS: &str = "vendor vendors extern bundled deps external externals dependencies subprojects test \
    testing fixtures mocks bench benchmark benchmarks spec specs fuzz regress regression evals integration \
    acceptance perf example examples sample samples demo demos tutorial tutorials playground playgrounds \
    showcase cookbook toys doc docs documentation man seeds";

/// Folders that one library's file may lie in among a project's own.
pub const SHARED: &str = "lib libs include includes inc classes app config admin php less css styles";

/// Folders whose licensed subfolders are the project's own.
pub const WORKSPACES: &str = "packages crates apps modules";

/// A convention, and the deepest zone in which it holds. A `/` gives the folders above.
type Named = (&'static str, Rule, Zone);

const NAMED: &[Named] = &[
    (
        "node_modules bower_components jspm_packages web_modules site-packages dist-packages .venv .tox .nox \
         .yarn .pnpm-store .terraform elm-stuff .bundle __pypackages__ dbt_packages dbt_modules \
         managed_components .pio xvba_modules lua_modules .luarocks oscript_modules oh_modules uni_modules \
         miniprogram_npm _esy _opam ansible_collections **/flow-typed/npm **/typings/globals **/renv/library \
         **/packrat/lib **/local/lib/perl5 **/library/packagecache **/packages/_index *.xcframework \
         **/.mvn/wrapper **/gradle/wrapper \
         **/carthage/checkouts **/carthage/build",
        Rule::InstalledPackages,
        Zone::Package,
    ),
    (
        "third_party third-party thirdparty third_parties 3rdparty 3rd_party 3rd-party 3rdpart _vendor \
         _vendored vendored .vendor godeps app_packages **/views/vendor **/assets/vendor **/assets/vendors **/static/vendor \
         **/static/vendors **/public/vendor **/js/vendor **/css/vendor **/javascripts/vendor \
         **/stylesheets/vendor **/scripts/vendor **/lib/vendor **/wwwroot/lib **/assets/textmesh?pro \
         **/assets/plugins **/assets/standard?assets",
        Rule::VendorFolder,
        Zone::Feature,
    ),
    (
        "stm32*_hal_driver stm32*_stdperiph_driver stm32_usb*_library **/middlewares/st nrf5_sdk* mbed-os \
         **/assets/photon **/assets/oculus **/assets/steamvr **/assets/firebase **/assets/googlemobileads \
         **/assets/externaldependencymanager **/assets/tutorialinfo **/wp-content/themes/twenty*",
        Rule::CopiedLibrary,
        Zone::Feature,
    ),
    ("vendor vendors extern bundled", Rule::VendorFolder, Zone::Source),
    (
        "deps external externals dependencies subprojects wp-admin wp-includes",
        Rule::VendorFolder,
        Zone::Layout,
    ),
    (
        "__generated__ __pycache__ .next .nuxt .output .svelte-kit .angular .astro .docusaurus .parcel-cache \
         .turbo **/.vite/deps .dataconnect .expo .dart_tool .gradle .stack-work .zig-cache .serverless .aws-sam cdk.out cmakefiles \
         deriveddata dist-newstyle htmlcov lcov-report storybook-static playwright-report *.egg-info \
         cmake-build-* .ipynb_checkpoints .history generated-sources _next",
        Rule::BuildOutput,
        Zone::Package,
    ),
    (
        "generated _generated .generated autogenerated generated-src generated_src versioned_docs",
        Rule::GeneratedFolder,
        Zone::Feature,
    ),
    (
        "gen-go gen-java gen-py gen-cpp gen-nodejs wailsjs **/src-tauri/gen",
        Rule::GeneratedFolder,
        Zone::Source,
    ),
    (
        "single_include dist _site _build .build zig-out staticfiles **/public/build **/public/packs **/static/dist \
         **/obj/debug **/obj/release **/bin/debug **/bin/release **/target/debug **/target/release \
         **/target/classes **/target/site **/build/lib **/build/static **/build/generated **/build/intermediates",
        Rule::BuildOutput,
        Zone::Layout,
    ),
    ("**/prisma/migrations", Rule::GeneratedMigration, Zone::Feature),
    (
        "tests __tests__ __test__ __mocks__ __fixtures__ __snapshots__ testdata test_data test-data testsuite \
         test-suite test_suite selftests unittest unittests unit_tests unit-tests e2e cypress *.tests *.tests.* *.test \
         *.unittests *.integrationtests *.functionaltests *.specs *.benchmarks *.benchmark *-tests *_tests tests-* tests_* \
         integration_test integration-test test_driver __e2e__ e2e-* *-e2e *_e2e test-utils test_utils testutil testutils \
         test-helpers test_helpers testhelpers test-support test_support test-fixtures test_fixtures \
         testfixtures test_infra test-infra *testutil test-cases test_cases testcases test-files test_files testfiles test-resources \
         test-app test_app test-apps test-applications *-test-support *-test-utils testapp step_definitions \
         **/features/steps mockapis **/src/test **/src/it **/src/jmh **/src/integration/java \
         **/src/integration/kotlin **/src/integration/groovy",
        Rule::TestFolder,
        Zone::Feature,
    ),
    ("test fixtures mocks benches benchmarks", Rule::TestFolder, Zone::Source),
    (
        "spec specs testing bench benchmark fuzz fuzzing fuzzers regress regression *-test *_test *-bench *-benchmark *-benchmarks *-mocks \
         microbench benchsuite load?test* evals wiremock /molecule /integration /acceptance /perf",
        Rule::TestFolder,
        Zone::Layout,
    ),
    (
        "examples _examples demos *.examples *.examples.* .storybook __stories__",
        Rule::ExampleFolder,
        Zone::Source,
    ),
    (
        "example sample samples demo tutorial tutorials playground playgrounds showcase cookbook *-example \
         *-examples *_example *_examples example-* example_* examples-* *-demo *-sample *-samples *.sample \
         *.samples *.example *.demo docs_src demoapp demo-app sampleapp sample-app *-playground toys",
        Rule::ExampleFolder,
        Zone::Layout,
    ),
    (
        "docs doc documenta* dokumenta* _docs docs-site docsite *-docs apidocs javadoc man",
        Rule::DocsFolder,
        Zone::Layout,
    ),
    (
        ".claude .cursor .windsurf .codex .gemini .agents .agent .kiro .specify .roo .cline .clinerules \
         .opencode .serena .taskmaster .claude-flow .bmad .bmad-core _bmad .planning .continue .aider .qwen \
         .trae .junie .augment .factory .trellis .ai **/.github/skills",
        Rule::AgentInstructions,
        Zone::Package,
    ),
    ("seeds seeders seed_data seed-data datafixtures **/prisma/seed", Rule::SeedData, Zone::Feature),
    ("**/config/environments", Rule::ToolConfiguration, Zone::Layout),
    (".idea .vscode .vs .settings .husky .devcontainer .obsidian", Rule::ToolConfiguration, Zone::Package),
];

/// Conventions that depend on letter case: test targets in Xcode, Gradle and .NET.
const EXACTLY_NAMED: &[Named] = &[
    ("**/src/*[a-z]Test **/src/test[A-Z]* **/src/androidTest*", Rule::TestFolder, Zone::Feature),
    ("*[a-zI]Tests *[a-z]UnitTest", Rule::TestFolder, Zone::Source),
];

/// The convention for the folder at a path in lower case.
pub static BY_NAME: Lazy<Patterns<(Rule, Zone)>> =
    Lazy::new(|| globs(NAMED.iter().map(|&(names, rule, zone)| (names, (rule, zone)))));

/// The convention for the folder at a path as it is written.
pub static BY_EXACT_NAME: Lazy<Patterns<(Rule, Zone)>> =
    Lazy::new(|| globs(EXACTLY_NAMED.iter().map(|&(names, rule, zone)| (names, (rule, zone)))));

/// Folders known by their name and a file beside them: the name, those files, and the rule.
pub const BESIDE: &[(&str, &str, Rule)] = &[
    ("target", "Cargo.toml pom.xml build.sbt project.clj dbt_project.yml", Rule::BuildOutput),
    ("build", "build.gradle build.gradle.kts pubspec.yaml", Rule::BuildOutput),
    ("out", "next.config.js next.config.mjs next.config.ts tsconfig.json", Rule::BuildOutput),
    ("dist", "package.json", Rule::BuildOutput),
    ("pods", "Podfile Podfile.lock", Rule::InstalledPackages),
    ("packages", "packages.config", Rule::InstalledPackages),
    ("t", "Makefile.PL Build.PL dist.ini cpanfile Makefile", Rule::TestFolder),
    ("xt", "Makefile.PL Build.PL dist.ini cpanfile", Rule::TestFolder),
    ("test", "package.json Cargo.toml go.mod Gemfile mix.exs pubspec.yaml", Rule::TestFolder),
    ("spec", "Gemfile Rakefile package.json shard.yml", Rule::TestFolder),
    ("vendor", "composer.json go.mod Gemfile", Rule::VendorFolder),
    ("config", "artisan mix.exs", Rule::ToolConfiguration),
    ("linux", "pubspec.yaml", Rule::FlutterRunner),
    ("windows", "pubspec.yaml", Rule::FlutterRunner),
];

/// Folders known by a file or folder in them. The source's own root is never judged so.
const MARKED: &[(&str, Rule)] = &[
    (
        "pyvenv.cfg conda-meta .bower.json .cargo-checksum.json README.chromium .piopm \
         .signature.p7s",
        Rule::InstalledPackages,
    ),
    (
        "CACHEDIR.TAG CMakeCache.txt .rustc_info.json asset-manifest.json project.assets.json \
         ScriptAssemblies",
        Rule::BuildOutput,
    ),
    (
        "lcov.info coverage-final.json clover.xml coverage_html.js jacoco-resources jacoco-sessions.html \
         allclasses-index.html allclasses-frame.html doxygen.css searchindex.js objects.inv pkgdown.yml \
         jazzy.css .resultset.json mutations.xml",
        Rule::GeneratedReport,
    ),
    (
        ".openapi-generator .openapi-generator-ignore .swagger-codegen .swagger-codegen-ignore",
        Rule::GeneratedClient,
    ),
    (
        "docusaurus.config.js docusaurus.config.ts docusaurus.config.mjs .vitepress .vuepress book.toml \
         theme.config.tsx theme.config.jsx mint.json antora.yml",
        Rule::DocsSite,
    ),
];

/// The rule on a folder that holds a name.
pub static BY_MARKER: Lazy<FxHashMap<&str, Rule>> = Lazy::new(|| {
    MARKED
        .iter()
        .flat_map(|&(names, rule)| names.split_ascii_whitespace().map(move |name| (name, rule)))
        .collect()
});

/// Folders of the project's own site, which is documentation where one of `SITE_FILES` is in it.
pub const SITES: &str = "website site www homepage gh-pages";
/// Files and folders of site generators.
pub const SITE_FILES: &str = "_config.yml pelicanconf.py _quarto.yml hugo.toml hugo.yaml config.toml mkdocs.yml CNAME docs _posts \
    astro.config.mjs astro.config.ts gatsby-config.js siteConfig.js source.config.ts .eleventy.js eleventy.config.js";

/// Beside one of these, a site is the front end of the product.
pub const BACK_ENDS: &str = "backend server api services";

/// Folders that hold a file or folder per language.
pub const TRANSLATIONS: &str = "locale locales _locales i18n l10n lang langs language languages translations \
    translation localization messages dictionaries nls intl";

/// Folders in which a list of steps in YAML is Ansible code.
pub const TASKS: &str = "tasks handlers playbooks";
