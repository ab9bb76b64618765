//! The man page and the completions.

use crate::common::Scratch;

#[test]
fn one_man_page_has_the_flags_and_examples_of_every_command() {
    let page = Scratch::new().run(&["manual"]).ok().replace("\\-", "-");
    for wanted in
        ["--rebuild", "--by-file", ".SH \"CARGO SEE-ESTIMATE CALIBRATE RATIOS\"", "--function-points 300"]
    {
        assert!(page.contains(wanted), "no {wanted}");
    }
    assert_eq!(page.matches("\n.TH ").count(), 1);
    assert!(!page.contains("REPLICATE"));
}

#[test]
fn each_shell_completes_the_flags_of_subcommands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Scratch::new().run(&["manual", "--completions", shell]).ok().contains("by-file"), "{shell}");
    }
}
