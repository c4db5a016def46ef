//! Scripts: compiled among entries of every type, and run.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tacit_core::tree::Tree;
use tacit_fuzz::RandomAgent;
use tacit_tree::{Host, Source};

const TYPES: [&str; 10] =
    ["bool", "int", "long", "float", "double", "string", "handle", "vector3", "bytes[2]", "queue"];

fuzz_target!(|input: &[u8]| {
    let Ok(code) = str::from_utf8(input) else { return };
    let code = code.replace('&', "&amp;").replace('"', "&quot;");
    // They are named `a` to `j`.
    let port = |(name, kind)| format!("<input_port name='{name}' type='{kind}'/>");
    let ports: String = ('a'..).zip(TYPES).map(port).collect();
    let xml = format!(
        "<root><BehaviorTree ID='Main'><Script code=\"{code}\"/></BehaviorTree>\
         <TreeNodesModel><SubTree ID='Main'>{ports}</SubTree></TreeNodesModel></root>"
    );
    match tacit_tree::compile(&[Source::new("a.xml", &xml)], &Host::default(), None) {
        Ok(compiled) => {
            let tree = Tree::open(&compiled.bytes).unwrap();
            let mut state = vec![0; tree.state_len(&[]).unwrap()];
            RandomAgent::default().run(&tree.bind(&mut state, &[]).unwrap());
        }
        Err(problem) => {
            assert!(
                problem.0.starts_with("a.xml, line ") && !problem.0.contains("compile it again")
            )
        }
    }
});
