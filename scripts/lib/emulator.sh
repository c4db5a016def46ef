# shellcheck shell=bash disable=SC2154
# Builds the firmware and starts the emulated board. Source it after setup.sh.

need_rust
image=$root/firmware/target/emulated.elf

# board_target v1|v2|emulated
board_target() {
  case $1 in
    v1 | emulated) echo thumbv6m-none-eabi ;;
    v2) echo thumbv7em-none-eabihf ;;
    *) die "there is no board '$1'; choose v1 or v2" ;;
  esac
}

# firmware_cargo v1|v2|emulated COMMAND [FLAG...]
firmware_cargo() {
  local triple
  triple=$(board_target "$1")
  need_target "$triple"
  (cd firmware && cargo "$2" --quiet --locked --target "$triple" --no-default-features \
    --features "${1/emulated/v1,emulated}" "${@:3}")
}

build_image() {
  need_command qemu-system-arm qemu-system-arm
  firmware_cargo emulated build --release
  cp firmware/target/thumbv6m-none-eabi/release/tacit-firmware "$image"
}

# Sets $emulator to its process id and $board_port to its serial port. Its decoded logs go to
# stderr, and it ends with this shell.
start_emulator() {
  local folder
  build_image
  need_crate defmt-print 1.2.0
  folder=$(mktemp -d)
  # One instruction takes one nanosecond, so the board's own clock counts instructions.
  qemu-system-arm -M microbit -display none -monitor none -serial pty -icount shift=0 \
    -semihosting-config enable=on,target=native -kernel "$image" </dev/null > >(
      read -r announcement
      grep -o '/dev/[^ ]*' <<<"$announcement" >"$folder/port"
      exec defmt-print -e "$image" --log-format 'board: {L} {s}' >&2
    ) 2> >(grep -v 'terminating on signal' >&2) &
  emulator=$!
  # shellcheck disable=SC2064
  trap "kill $emulator 2>/dev/null || true; rm -rf '$folder'" EXIT
  until [[ -s $folder/port ]]; do
    kill -0 "$emulator" 2>/dev/null || die "the emulator did not start"
    sleep 0.1
  done
  # shellcheck disable=SC2034
  board_port=$(<"$folder/port")
}
