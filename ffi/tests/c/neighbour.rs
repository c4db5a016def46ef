//! A second Rust library, with `std`, to link beside Tacit's.

#[unsafe(no_mangle)]
extern "C" fn neighbour_catches_a_panic() -> bool {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(()))).is_err()
}
