//! Does with a town what the commands do.

use tacit_town::{Simulation, Watch};

/// Runs a town, saves it, and watches a dragon raid the copy that is loaded.
pub fn live_in(mut simulation: Simulation) {
    (0..20).for_each(|_| simulation.step());
    serde_json::to_string(&simulation.report()).unwrap();
    (0..2).for_each(|citizen| drop(simulation.why(citizen)));

    let saved = simulation.save().unwrap();
    let mut watch = Watch::new(Simulation::load(&saved).expect("what was saved loads"));
    watch.send_dragon();
    watch.pass(2000);
    let frame = serde_json::from_str(r#"{"radius": 100}"#).unwrap();
    serde_json::to_string(&(watch.map(), watch.view(&frame))).unwrap();
}
