//! The roles, and the reasons for which a file has each.

/// Declares [`Role`] and [`Rule`] from one table, with their names in reports.
macro_rules! roles {
    ($($(#[$doc:meta])+ $role:ident: $role_name:literal { $($rule:ident: $name:literal,)+ })+) => {
        /// What a file or region is for. Only production code has function points.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
        #[serde(rename_all = "snake_case")]
        pub enum Role {
            $($(#[$doc])+ $role,)+
        }

        impl Role {
            /// Every role, in the order of reports.
            pub const ALL: [Self; 8] = [$(Self::$role),+];

            /// The name in settings and reports.
            pub fn name(self) -> &'static str {
                [$($role_name),+][self as usize]
            }
        }

        /// The reason for which a file has its role.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Rule {
            /// The user's settings give this role. No later step changes it.
            Settings(Role),
            /// A filter has left only the lines of a production file that have this role.
            Part(Role),
            $($(#[doc = $name] $rule,)+)+
        }

        impl Rule {
            /// The role that it gives.
            pub fn role(self) -> Role {
                match self {
                    Self::Settings(role) | Self::Part(role) => role,
                    $($(Self::$rule)|+ => Role::$role,)+
                }
            }

            /// A few words for reports.
            pub fn name(self) -> &'static str {
                match self {
                    Self::Settings(_) => "settings",
                    Self::Part(_) => "part of a production file",
                    $($(Self::$rule => $name,)+)+
                }
            }
        }
    };
}

roles! {
    /// The product, with its hand-written templates, styles, SQL, scripts and infrastructure.
    Production: "production" {
        SourceCode: "source code",
        ScreenLayout: "screen layout",
        Infrastructure: "infrastructure code",
        CargoLibrary: "Cargo library target",
        CargoBinary: "Cargo binary target",
    }
    /// Tests, benchmarks and fixtures.
    Test: "test" {
        TestFolder: "test folder",
        TestName: "test file name",
        TestFramework: "imports a test framework",
        InlineTests: "only inline tests",
        TestModule: "#[cfg(test)] module",
        CargoTest: "Cargo test target",
        CargoBench: "Cargo bench target",
    }
    /// Examples and demos.
    Example: "example" {
        ExampleFolder: "example folder",
        ExampleName: "example file name",
        CargoExample: "Cargo example target",
    }
    /// Written by a program, minified code and lock files included.
    Generated: "generated" {
        LinguistGenerated: "linguist-generated",
        LockFile: "lock file",
        Minified: "minified",
        Bundle: "bundle",
        BuildOutput: "build output",
        BuiltFromSibling: "built from a file beside it",
        CompiledStyleSheet: "compiled style sheet",
        FlutterRunner: "Flutter runner",
        FontSheet: "font style sheet",
        GeneratedClient: "generated client",
        GeneratedFolder: "generated folder",
        GeneratedHeader: "generated header",
        GeneratedMigration: "generated migration",
        GeneratedName: "generated file name",
        GeneratedPage: "generated page",
        GeneratedReport: "generated report",
        GeneratorSignature: "generator's signature",
        ResourceSchema: "resource schema",
        ScaffoldedPage: "scaffolded page",
        ScreenMap: "generated screen map",
    }
    /// Other people's code, copied in.
    Vendored: "vendored" {
        LinguistVendored: "linguist-vendored",
        VendorFolder: "vendor folder",
        InstalledPackages: "installed packages",
        CopiedLibrary: "copied library",
        CopiedTool: "copied tool",
        OthersLicence: "another holder's licence",
        OthersBanner: "another holder's banner",
        UiKit: "scaffolded UI kit",
    }
    /// An exact copy of another file.
    Duplicate: "duplicate" {
        Copy: "copy of another file",
    }
    /// Prose.
    Docs: "docs" {
        LinguistDocumentation: "linguist-documentation",
        Prose: "prose",
        DocsFolder: "docs folder",
        DocsSite: "docs site",
        AgentInstructions: "agent instructions",
    }
    /// Data and configuration.
    Data: "data" {
        DataLanguage: "data language",
        ToolConfiguration: "tool configuration",
        Fixture: "test fixture",
        Translation: "translation",
        SeedData: "seed data",
        DataTable: "data table",
        SqlRows: "SQL rows",
    }
}

impl Rule {
    /// Whether it finds what the project's people did not write.
    pub(super) fn is_foreign(self) -> bool {
        matches!(self.role(), Role::Vendored | Role::Generated)
    }
}
