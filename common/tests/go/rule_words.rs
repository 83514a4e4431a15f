//! Rule sets by name and spelt out.

use common::go::{Rules, Terms};

/// Every name that KataGo takes, with what it makes of each.
#[test]
fn katagos_names_mean_what_they_mean_there() {
    for (names, spelt, komi) in [
        ("Japanese,korean", "koSIMPLEscoreTERRITORYtaxSEKIsui0fpok1", 6.5),
        ("chinese", "koSIMPLEscoreAREAtaxNONEsui0whbNfpok1", 7.5),
        ("chineseogs,chinese_kgs,Chinese-OGS", "koPOSITIONALscoreAREAtaxNONEsui0whbNfpok1", 7.5),
        ("ancient area,StoneScoring,stone_scoring", "koSIMPLEscoreAREAtaxALLsui0fpok1", 7.5),
        ("ancientterritory,ancient-territory", "koSIMPLEscoreTERRITORYtaxALLsui0fpok1", 6.5),
        ("agabutton,aga button", "koSITUATIONALscoreAREAtaxNONEsui0button1whbN-1fpok1", 7.0),
        ("AGA,bga,french", "koSITUATIONALscoreAREAtaxNONEsui0whbN-1fpok1", 7.5),
        ("nz,NewZealand,new zealand", "koSITUATIONALscoreAREAtaxNONEsui1fpok1", 7.0),
        ("TrompTaylor,tromp_taylor", "koPOSITIONALscoreAREAtaxNONEsui1fpok0", 7.5),
        ("GOE,ing", "koPOSITIONALscoreAREAtaxNONEsui1fpok1", 7.5),
    ] {
        let rules: Rules = spelt.parse().unwrap();
        assert_eq!(rules.to_string().parse::<Rules>().unwrap(), rules);
        for name in names.split(',') {
            let terms = Terms::from_name(name).unwrap();
            assert_eq!((terms.rules, terms.komi), (rules, komi), "{name}");
            let ours = if name == "chinese" { Rules::CHINESE } else { rules };
            assert_eq!(name.parse::<Rules>().unwrap(), ours, "{name}");
        }
    }
}

#[test]
fn spelt_out_fields_come_in_any_order_and_number() {
    let terms = Terms::from_name("sui0 scoringTERRITORY komi-2.5 ko SIMPLE").unwrap();
    assert_eq!((terms.rules, terms.komi), (Rules::JAPANESE, -2.5));
    assert_eq!(Terms::from_name("koSPIGHT").unwrap().rules, Rules::TROMP_TAYLOR);
    for bad in ["", "tax", "taxHIGH", "sui2", "koSIMPLEx", "komi7", "kö"] {
        let error = bad.parse::<Rules>().unwrap_err().to_string();
        assert!(error.starts_with(&format!("unknown rules {bad}; known are chinese, japanese")));
    }
}

#[test]
fn a_button_needs_area_scoring() {
    let with_button = |rules: Rules| rules.with_fields([("hasButton", "true")]).is_ok();
    assert!(with_button(Rules::CHINESE) && !with_button(Rules::JAPANESE));
}
