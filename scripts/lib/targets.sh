# shellcheck shell=bash disable=SC2154
# Rust's libraries for other targets. Part of setup.sh.

# need_target TRIPLE: makes `cargo build --target TRIPLE` work in this shell. Where rustup cannot
# download the target, it goes into a private sysroot instead.
need_target() {
  local triple=$1 version sysroot variable
  has_core "$(rustc --print sysroot)" "$triple" && return
  version=$(rustc --version | cut -d' ' -f2)
  sysroot=$tools/sysroot-$version-$triple
  if ! has_core "$sysroot" "$triple"; then
    say "installing Rust's libraries for $triple"
    rustup target add "$triple" >/dev/null 2>&1 && return
    if [[ $triple == *-none-* ]]; then
      build_core "$triple" "$version" "$sysroot"
    else
      need_conda "${sysroot##*/}" --no-deps "rust-std-$triple=$version"
    fi
  fi
  variable=$(tr 'a-z.-' 'A-Z__' <<<"$triple")
  export "CARGO_TARGET_${variable}_RUSTFLAGS=--sysroot=$sysroot"
}

# has_core SYSROOT TRIPLE
has_core() {
  compgen -G "$1/lib/rustlib/$2/lib/libcore-*.rlib" >/dev/null
}

# build_core TRIPLE VERSION SYSROOT: compiles `core` from the standard library's source.
build_core() {
  local triple=$1 version=$2 libraries=$3/lib/rustlib/$1/lib crate
  need_conda "rust-src-$version" --no-deps "rust-src=$version"
  crate=$(mktemp -d)
  printf '[package]\nname = "empty"\nedition = "2024"\n[lib]\npath = "lib.rs"\n[workspace]\n' >"$crate/Cargo.toml"
  echo '#![no_std]' >"$crate/lib.rs"
  RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Zforce-unstable-if-unmarked -Cembed-bitcode=yes" \
    __CARGO_TESTS_ONLY_SRC_ROOT=$tools/rust-src-$version/lib/rustlib/src/rust/library \
    cargo build --quiet --release --manifest-path "$crate/Cargo.toml" --target-dir "$crate/target" \
    --target "$triple" -Zbuild-std=core -Zbuild-std-features=compiler-builtins-mem
  mkdir -p "$libraries"
  cp "$crate/target/$triple/release/deps/"lib{compiler_builtins,core}-*.{rmeta,rlib} "$libraries"
  rm -rf "$crate"
}
