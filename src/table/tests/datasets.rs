//! The public datasets import with no flags. They are not part of the project, so `.ci/checks/tables.sh` runs this.

use crate::table::{Role, Summary};
use std::path::PathBuf;

fn shared() -> PathBuf {
    std::env::var_os("SHARED").map_or_else(|| "../shared".into(), PathBuf::from)
}

fn summary(file: &str) -> Summary {
    super::read_projects(&shared().join("datasets").join(file)).unwrap().summary.clone()
}

fn role(summary: &Summary, name: &str) -> Role {
    summary.columns.iter().find(|column| column.name == name).unwrap().role
}

#[test]
#[ignore = "needs ../shared"]
fn effort_sizes_and_features_agree_with_the_reference() {
    let text = std::fs::read_to_string(shared().join("reference/baseline-features.json")).unwrap();
    let reference: serde_json::Map<_, _> = serde_json::from_str(&text).unwrap();
    assert!(reference.len() >= 13);
    for (set, expected) in &reference {
        let found = summary(expected["file"].as_str().unwrap());
        let names = |key: &str| expected[key].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
        assert_eq!(found.effort, expected["effort"], "{set}");
        assert_eq!(Some(&*found.features[0]), names("size").next(), "{set}");
        let sizes = found.columns.iter().filter(|column| column.role == Role::Size);
        assert!(
            sizes.count() == names("size").count()
                && names("size").all(|name| role(&found, name) == Role::Size),
            "{set}"
        );
        for name in names("nominal") {
            assert_eq!(role(&found, name), Role::Category, "{set}: {name}");
        }
        // The reference learns from one year, where we keep years for time order.
        for name in names("numeric") {
            assert!(matches!(role(&found, name), Role::Number | Role::Rating | Role::Date), "{set}: {name}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn rows_ids_leaks_and_ratings_are_as_documented() {
    for (file, rows, ratings, ids, leaks) in [
        ("cocomo81.csv", 63, 0, "num", ""),
        ("nasa93.arff", 93, 15, "recordnumber,projectname", ""),
        ("sdr.arff", 12, 22, "ProjectID", ""),
        ("desharnais.arff", 81, 0, "Project", "Length"),
        ("albrecht.arff", 24, 0, "", ""),
        ("china.arff", 499, 0, "ID", "PDR_AFP,PDR_UFP,NPDR_AFP,NPDU_UFP,Duration,N_effort"),
        ("finnish.arff", 38, 0, "ID", "prod,lneff"),
        ("kemerer.arff", 15, 0, "ID", "Duration"),
        ("maxwell.arff", 62, 0, "", "Duration"),
        ("miyazaki94.arff", 48, 0, "ID", ""),
        ("telecom.arff", 18, 0, "Project", ""),
        (
            "kitchenham.arff",
            145,
            0,
            "Project",
            "Actual.duration,Estimated.completion.date,First.estimate,First.estimate.method",
        ),
        (
            "seera.csv",
            120,
            0,
            "ProjID,Organization id",
            "Estimated duration,Actual duration,% project gain (loss),Estimated effort",
        ),
    ] {
        let found = summary(file);
        let with = |role: Role| {
            found
                .columns
                .iter()
                .filter(|column| column.role == role)
                .map(|column| &*column.name)
                .collect::<Vec<_>>()
        };
        assert_eq!((found.rows, with(Role::Rating).len()), (rows, ratings), "{file}");
        assert_eq!([with(Role::Id).join(","), with(Role::Leak).join(",")], [ids, leaks], "{file}");
    }
}
