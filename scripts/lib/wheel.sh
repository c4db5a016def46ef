# shellcheck shell=bash disable=SC2154
# The Python package. Source setup.sh first.

# build_wheel: makes target/wheels hold this checkout's wheel, and no other.
build_wheel() {
  need_rust
  need_python maturin==1.17.3
  rm -rf "$root/target/wheels"
  maturin build --quiet --release --manifest-path bindings/python/Cargo.toml --out "$root/target/wheels" >&2
}

# install_wheel FOLDER: makes an empty environment there, and installs the wheel with what it needs.
install_wheel() {
  python3 -m venv "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check "$root"/target/wheels/*.whl >&2
}
