//! What would never end, or fill the memory or the stack, is refused by the name of its limit.

use skewlab_manifest::rendering::{Memory, Options, Release};

use crate::{CHART, packed, render, render_with};

/// On a stack as small as WebAssembly's, though with the large frames of a build that is not optimized.
fn outcome(template: String) -> String {
    let run = move || {
        render(&[("web/templates/a.yaml", &template)], Release::of("web"))
            .map_or_else(|fault| fault.message, |_| "done".into())
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap()
}

#[test]
fn a_runaway_template_is_refused() {
    let doubled = "{{ $l := list 1 }}{{ range until 60 }}{{ $l = list $l $l }}{{ end }}";
    let cases = [
        (r#"{{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}"#.into(), "depth limit"),
        (r#"{{ define "a" }}{{ template "a" . }}{{ end }}{{ template "a" . }}"#.into(), "depth limit"),
        (r#"{{ $t := "{{ tpl . . }}" }}{{ tpl $t $t }}"#.into(), "depth limit"),
        (
            format!(
                r#"{{{{ define "a" }}}}{{{{ {}include "a" .{} }}}}{{{{ end }}}}{{{{ include "a" . }}}}"#,
                "print (".repeat(40),
                ")".repeat(40)
            ),
            "depth limit",
        ),
        (format!("{{{{ {}1 }}}}", "(".repeat(100_000)), "depth limit"),
        ("{{ if 1 }}".repeat(100_000), "depth limit"),
        ("{{ until 1e9 }}".into(), "steps"),
        ("{{ range 1000000000 }}{{ end }}".into(), "steps"),
        ("{{ range until 9999 }}{{ range 9999 }}{{ end }}{{ end }}".into(), "steps"),
        ("{{ seq 9223372036854775807 }}".into(), "steps"),
        (r#"{{ regexMatch "(a{100}){100}b" (repeat 1000000 "a") }}"#.into(), "steps"),
        (r#"a: [{{ repeat 2000000 "1," }}]"#.into(), "steps"),
        (format!("{doubled}{{{{ toYaml $l }}}}"), "steps"),
        (r#"{{ repeat 1000000000 "ab" }}"#.into(), "output limit"),
        (r#"{{ indent 1000000000 "a" }}"#.into(), "output limit"),
        ("{{ randAlphaNum 1000000000 }}".into(), "output limit"),
        (r#"{{ $s := repeat 99999 "a" }}{{ replace "a" $s $s }}"#.into(), "output limit"),
        (r#"{{ $s := repeat 99999 "a" }}{{ range 9999 }}{{ $s }}{{ end }}"#.into(), "output limit"),
        (r#"{{ $d := dict }}{{ set $d "self" $d }}"#.into(), "nested deeper than the limit"),
    ];
    for (template, limit) in cases {
        let message = outcome(template.clone());
        assert!(message.contains("limit") && message.contains(limit), "{template:.80}: {message:.200}");
    }
}

#[test]
fn a_long_chain_and_a_deep_value_need_no_stack() {
    assert_eq!(outcome(format!("{{{{ if 0 }}}}{}{{{{ end }}}}", "{{ else if 0 }}".repeat(10_000))), "done");
    assert_eq!(outcome("{{ $l := list }}{{ range 50000 }}{{ $l = list (dict 1 $l) }}{{ end }}".into()), "done");
}

fn refusal(archive: &[u8]) -> String {
    render_with(&Memory::from_iter([("web.tgz", archive)]), Release::of("web.tgz"), &Options::default())
        .unwrap_err()
        .message
}

#[test]
fn an_archive_may_not_swell_or_lead_outside() {
    let chart = (CHART.0, CHART.1.as_bytes());
    let megabyte = packed(&[("web/zeros", &vec![0; 1 << 20])]);
    let inner = megabyte.repeat(40);
    assert!(
        refusal(&packed(&[chart, ("web/charts/a.tgz", &inner), ("web/charts/b.tgz", &inner)])).contains("size limit")
    );
    for path in ["web/../../x", "/etc/x"] {
        assert!(refusal(&packed(&[chart, (path, b"")])).contains("leads outside the archive"));
    }
    assert!(refusal(b"kind: Pod").contains("does not appear to be a gzipped archive"));
}

#[test]
fn a_chart_reads_nothing_outside_itself_and_cannot_contain_itself() {
    let template = ("web/templates/a.yaml", r#"a: "{{ .Files.Get "../secret" }}{{ .Files.Get "/secret" }}""#);
    assert_eq!(render(&[template, ("secret", "x")], Release::of("web")).unwrap().objects[0].value["a"], "");
    let looped = ("web/Chart.yaml", "{name: web, version: 1.0.0, dependencies: [{name: web, repository: 'file://.'}]}");
    assert!(render(&[looped], Release::of("web")).unwrap_err().message.contains("depth limit"));
}
