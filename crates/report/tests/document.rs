//! The HTML report, on made-up results. The browser tests set it against real ones.

use eulerscope_report::document::html;
use eulerscope_types::*;

/// Every pair of `classes`, in each of so many layers.
fn analysis(classes: &[String], layers: usize, settings: &Settings) -> Analysis {
    let pairs = (0..classes.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    let test = |pair: [usize; 2]| Test {
        classes: pair.map(|place| classes[place].clone()).into(),
        sizes: vec![settings.points; 2],
        quotient: Some(pair[0] as f64 / pair[1] as f64),
        verdict: Some(Verdict::Separated),
        ..Test::default()
    };
    let tests: Vec<Test> = pairs.map(test).collect();
    let section = |layer| {
        let name = format!("{}{layer}", classes[0]);
        Section::Pairs {
            request: LayerRequest { layer: name.clone(), classes: None, settings: settings.clone() },
            report: LayerReport { name, classes: classes.into(), tests: tests.clone(), ..LayerReport::default() },
            evidence: Vec::new(),
        }
    };
    let files = vec![FileInfo { name: classes[0].clone(), format: "npz".into(), bytes: 1 }];
    let reading = Reading { files, ..Reading::default() };
    Analysis { reading, sections: (0..layers).map(section).collect(), ..Analysis::default() }
}

#[test]
fn names_stay_text() {
    let classes = ["</title><img src=x>", "<script>&lt;"].map(String::from);
    let report = html(&analysis(&classes, 1, &Settings::default())).unwrap();
    assert!(!report.contains("<img") && !report.contains("<script"));
    assert!(report.contains("&lt;script&gt;&amp;lt;"));
}

#[test]
fn the_methods_state_the_settings_once() {
    let settings = Settings {
        points: 77,
        relabelings: 1999,
        seed: 5,
        adjustment: Adjustment::By,
        shuffle_labels: true,
        ..Settings::default()
    };
    let report = html(&analysis(&["a", "b"].map(String::from), 3, &settings)).unwrap();
    for stated in ["m = 77 random", "B = 1,999", "The seed was 5.", "Yekutieli", "first dealt out at random"] {
        assert_eq!(report.matches(stated).count(), 1, "{stated}");
    }
    assert_eq!(report.matches("<p class=\"finding\">Labels shuffled.").count(), 3);
}

#[test]
fn many_classes_in_many_layers_make_a_bounded_file_that_keeps_the_last_figures() {
    let classes: Vec<String> = (0..MAX_CLASSES).map(|class| format!("class {class}")).collect();
    let report = html(&analysis(&classes, 24, &Settings::default())).unwrap();
    assert!(report.len() < 10_000_000, "{}", report.len());
    let chapters: Vec<&str> = report.split("<section").skip(1).take(24).collect();
    assert!(chapters[0].contains("is left out") && chapters[23].contains("<svg"));
    assert!(chapters.iter().all(|chapter| chapter.contains("The first 15 of 4,950 rows")));
}

#[test]
fn a_run_of_one_layer_has_one_command_and_tables_that_fit_a_page() {
    let layer = |(epoch, name): (usize, &str)| LayerInfo {
        name: format!("e{epoch}/{name}"),
        checkpoint: Some(format!("e{epoch}")),
        array: String::new(),
        features: 2,
    };
    let layers = (0..12).flat_map(|epoch| [(epoch, "a"), (epoch, "-b")]).map(layer).collect();
    let reading = Reading { layers, ..Reading::default() };
    let steps = reading.training_steps().split_off(11);
    let comparison =
        |[before, after]: [String; 2]| Comparison { name: "-b".into(), before, after, ..Comparison::default() };
    let comparisons = steps.iter().cloned().map(comparison).collect();
    let request =
        CompareRequest { steps, classes: None, settings: Settings { fold_relabelings: 9, ..Settings::default() } };
    let report =
        html(&Analysis { reading, sections: vec![Section::Compare { request, comparisons }], ..Analysis::default() })
            .unwrap();
    assert!(report.contains("<pre>eulerscope training FILES --layer=-b --relabelings 9</pre>"));
    assert!(report.contains(">e9</th></tr>") && report.contains(">Layer</th><th scope=\"col\">e10<"));
}
