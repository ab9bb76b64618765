//! What a file's name says of it. Letter case matters.

use super::globs;
use crate::count::role::Rule;
use crate::source::patterns::Patterns;
use once_cell::sync::Lazy;

/// What a name shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Name {
    Surely(Rule),
    /// A test, unless it lies among a product's sources and checks nothing.
    LikelyTest,
    /// A test if it holds tests: `TestCase.java` may as well belong to a test framework.
    PerhapsTest,
}
use Name::{LikelyTest, PerhapsTest, Surely};

const NAMED: &[(&str, Name)] = &[
    (
        "*.lock *-lock.json *-lock.yaml *.lock.json *.lock.hcl *.lock.yml npm-shrinkwrap.json \
         Package.resolved go.sum go.work.sum",
        Surely(Rule::LockFile),
    ),
    ("*.min.js *-min.js *.min.mjs *.min.css *-min.css *.pack.js", Surely(Rule::Minified)),
    (
        "*.bundle.js *.bundle.css *.chunk.js *.chunk.css *.umd.js *-bundle.js bundle.js main.dart.js \
         workbox-????????.js",
        Surely(Rule::Bundle),
    ),
    (
        "*.pb.go *.pb.gw.go *.pb.validate.go *.pb.cc *.pb.h *.pb-c.c *.pb-c.h *.pb.swift *.pb.dart *.pbgrpc.dart \
         *.pbjson.dart *.pbenum.dart *.pb.ex *_pb2.py *_pb2.pyi *_pb2_grpc.py *_pb.js *_pb.ts *_pb.d.ts *_pb.rb \
         *.generated.* *_generated.* *.gen.[jt]s *.gen.go *.gen.cs *.gen.dart *.gen.[ch] *.gen.cpp zz_generated* *.g.dart *.freezed.dart *.gr.dart \
         *.mocks.dart *.g.cs *.g.i.cs *.Designer.cs *.designer.cs *.Designer.vb *.designer.vb *.feature.cs \
         *ModelSnapshot.cs AssemblyInfo.cs AssemblyInfo.vb *.tab.c *.tab.h lex.yy.c moc_*.cpp qrc_*.cpp \
         RcppExports.* *.mod.c _ide_helper*.php .phpstorm.meta.php next-env.d.ts auto-imports.d.ts \
         worker-configuration.d.ts .pnp.cjs .pnp.js .pnp.loader.mjs GeneratedPluginRegistrant.* \
         generated_plugin* **/db/schema.rb **/db/*_schema.rb **/db/structure.sql aclocal.m4 config.h.in \
         **/drizzle/*.sql **/supabase/types.ts database.types.ts *_TLB.pas *_tlb.pas *_TLB.h *.zep.[ch] \
         *-vsdoc.js *.yyp app_localizations*.dart parsetab.py lextab.py",
        Surely(Rule::GeneratedName),
    ),
    ("20[0-9][0-9][01][0-9][0-3][0-9][0-9][0-9][0-9][0-9][0-9]*_*.cs", Surely(Rule::GeneratedMigration)),
    (
        "gradlew gradlew.bat mvnw mvnw.cmd MavenWrapperDownloader.java config.guess config.sub config.rpath \
         ltmain.sh install-sh depcomp missing compile mkinstalldirs test-driver ylwrap ar-lib py-compile \
         libtool.m4 lt[osv~]*.m4 ax_*.m4 ez_setup.py get-pip.py distribute_setup.py versioneer.py \
         dotnet-install.sh dotnet-install.ps1 wait-for-it.sh wait-for CPM.cmake mockServiceWorker.js \
         ppport.h sbtx registerServiceWorker.js reportWebVitals.[jt]s git-clang-format cpplint.py **/bin/bundle \
         /sbt /sbt.bat /waf erlang.mk maint.mk wasm_exec.js activator activator.bat \
         **/renv/activate.R **/packrat/init.R",
        Surely(Rule::CopiedTool),
    ),
    (
        "system_stm32*.[ch] startup_stm32*.[sS] stm32*_hal_conf.h wp-activate.php wp-blog-header.php \
         wp-comments-post.php wp-config-sample.php wp-cron.php wp-links-opml.php wp-load.php wp-login.php \
         wp-mail.php wp-settings.php wp-signup.php wp-trackback.php",
        Surely(Rule::CopiedLibrary),
    ),
    ("**/res/layout*/*.xml **/res/menu*/*.xml **/res/navigation/*.xml *.fxml", Surely(Rule::ScreenLayout)),
    (
        "*_test.go *_test.py conftest.py tests.py *_test.rb *_spec.rb *_test.exs *_test.dart \
         *_spec.lua *_spec.cr *_test.clj *_test.cljs *_test.cljc *_SUITE.erl *_tests.erl *_test.cc *_test.cpp \
         *_unittest.* *_test.ts *_test.js *_test.sh *_test.zig *_kunit.c *.test.* *.spec.* *.e2e.* *.e2e-spec.* \
         *.cy.[jt]s *.cy.[jt]sx *.test-d.ts *.tests.* *.Tests.ps1 *.bench.* *.tftest.hcl *.t.sol *.feature *.bats \
         setupTests.* jest.setup.* vitest.setup.* test-utils.* test-setup.* test-helpers.* test_helper.* \
         spec_helper.rb *.robot *.resource testutil.* testutils.* test_utils.* test_helpers.* testUtils.* testHelpers.* \
         *-test-helpers.* *-test-utils.* test-fixtures.* test-data.*",
        Surely(Rule::TestName),
    ),
    ("test_* *_test.* *-test.* *_tests.* *-tests.* ?*Test.* ?*Tests.* *IT.java *_fuzz.*", LikelyTest),
    (
        "test-* test.* tests.* *-spec.* *_spec.* *Spec.* *Suite.scala Test[A-Z]* bench.* benchmark.* *_bench.* *_benchmark.*",
        PerhapsTest,
    ),
    ("*.java.html *.kt.html *.[jt]s.html *.[jt]sx.html *_py.html *.gcov.html", Surely(Rule::GeneratedReport)),
    (
        "**/public/40[04].html **/public/406-*.html **/public/422.html **/public/500.html",
        Surely(Rule::ScaffoldedPage),
    ),
    ("seed.* seeds.* seed[-_]data.* *[-_]seed.sql *[-_]seeds.sql", Surely(Rule::SeedData)),
    (
        "*.stories.* *.story.* *.example.* *.sample.* example.* example_*.py demo.* *.example *.sample",
        Surely(Rule::ExampleName),
    ),
    (
        "*.config.js *.config.cjs *.config.mjs *.config.ts *.config.mts .*rc.js .*rc.cjs .*rc.mjs .*rc.ts \
         karma.conf.js protractor.conf.js .php-cs-fixer*.php .formatter.exs .credo.exs .dockerignore \
         Gemfile Podfile *.gemspec *.podspec Appraisals cpanfile rebar.config .envrc .flaskenv .luacheckrc .simplecov \
         .Rhistory script.py.mako",
        Surely(Rule::ToolConfiguration),
    ),
];

/// The convention for the file at a path.
pub static BY_NAME: Lazy<Patterns<Name>> = Lazy::new(|| globs(NAMED.iter().copied()));

/// A source's extension, and the endings that replace it in the names of the files built from it.
pub const COMPILED: &[(&str, &[&str])] = &[
    ("ts", &[".js"]),
    ("tsx", &[".js"]),
    ("coffee", &[".js"]),
    ("res", &[".js", ".bs.js", ".res.js", ".res.mjs"]),
    ("scss", &[".css", ".rtl.css"]),
    ("sass", &[".css"]),
    ("less", &[".css"]),
    ("styl", &[".css"]),
    ("css", &["-rtl.css", ".rtl.css"]),
    ("pegjs", &[".js", ".ts"]),
    ("peggy", &[".js", ".ts"]),
    ("jison", &[".js"]),
    ("yrl", &[".erl"]),
    ("xrl", &[".erl"]),
    ("pyx", &[".c", ".cpp"]),
    ("am", &[".in"]),
    ("ac", &[""]),
    ("Rmd", &[".html"]),
    ("qmd", &[".html"]),
    ("ipynb", &[".html"]),
    ("md", &[".html"]),
    ("map", &[""]),
];

/// How a line begins that declares a test to a framework.
pub const TEST_DECLARATIONS: &[&str] = &[
    "@Test",
    "@ParameterizedTest",
    "[Fact",
    "[Theory",
    "[Test]",
    "[TestMethod",
    "#[test]",
    "def test_",
    "async def test_",
    "public function test",
    "func test",
    "describe(",
    "describe ",
    "it(",
    "test(",
    "test \"",
    "TEST(",
    "TEST_F(",
    "TEST_CASE",
    "KUNIT_CASE",
    "(deftest ",
];

/// How the import of a framework for tests ends.
pub const TESTERS: &[&str] = &[
    "from 'vitest'",
    "from \"vitest\"",
    "@jest/globals",
    "@testing-library/",
    "@playwright/test",
    "node:test'",
    "node:test\"",
    "bun:test",
    "import pytest\n",
    "import pytest\r",
];

/// What a test script with no framework does.
pub const CHECKS: &[&str] = &[
    "assert",
    "ASSERT",
    "expect(",
    "__main__",
    "console.log(",
    "print(",
    "echo ",
    "Write-Host",
    "#!/",
    " main(",
    "<html",
];
