//! Lists the public API in rustdoc's JSON, one item a line, for `scripts/test api`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::env::args().nth(1).ok_or("usage: list-api RUSTDOC_JSON")?;
    let builder = public_api::Builder::from_rustdoc_json(json);
    let api = builder.omit_blanket_impls(true).omit_auto_trait_impls(false).build()?;
    // What a trait's implementation holds follows from the trait; of the automatic ones, programs
    // lean on `Send` and `Sync`.
    let noise = ["Freeze", "Unpin", "UnwindSafe", "StructuralPartialEq"];
    let implementations: std::collections::HashSet<_> = api
        .items()
        .filter(|item| item.to_string().contains(" for "))
        .map(|item| item.id())
        .collect();
    for item in api.items() {
        let line = item.to_string();
        let is_implied = line.starts_with("pub fn")
            && item.parent_id().is_some_and(|id| implementations.contains(&id));
        if !is_implied && !noise.iter().any(|word| line.contains(word)) {
            // `defmt`'s derive repeats each field's type as a bound: a new field is no break.
            let is_logged = line.contains("defmt::traits::Format for");
            println!(
                "{}",
                line.split_once(" where ").filter(|_| is_logged).map_or(&*line, |(head, _)| head)
            );
        }
    }
    Ok(())
}
