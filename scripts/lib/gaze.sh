# shellcheck shell=bash disable=SC2154
# What the scripts that score gaze share. Source it after setup.sh, where ../shared is there.

need_command python3 python3
shared=$root/../shared
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# pooled SET...: puts the recordings of these folders of ../shared/data in $scratch/recorded.
pooled() {
  local set
  mkdir "$scratch/recorded"
  head -1 "$shared/data/$1/geometry.csv" >"$scratch/recorded/geometry.csv"
  for set in "$@"; do
    cp "$shared/data/$set"/lund_*.csv "$scratch/recorded"
    tail -n +2 "$shared/data/$set/geometry.csv" >>"$scratch/recorded/geometry.csv"
  done
}

# degraded RATE NOISE_DEG [SEED]: prints the folder of a thinned and noisy copy of those.
degraded() {
  local folder=$scratch/$1Hz-$2deg-seed${3:-1}
  python3 "$shared/tools/degrade.py" "$scratch/recorded" "$folder" --rate "$1" --noise-deg "$2" --seed "${3:-1}"
  echo "$folder"
}

# found COMMAND FOLDER [FLAG...]: runs a gaze command on each recording, and prints the folder of results.
found() {
  local command=$1 folder=$2 results file width_px height_px width_mm height_mm distance_mm
  shift 2
  results=$(mktemp -d "$scratch/found.XXXX")
  while IFS=, read -r file width_px height_px width_mm height_mm distance_mm _; do
    "${TACIT:-${CARGO_TARGET_DIR:-target}/debug/tacit}" gaze "$command" "$folder/$file" \
      --screen-px "${width_px}x$height_px" --screen-mm "${width_mm}x$height_mm" \
      --distance-mm "$distance_mm" "$@" >"$results/$file"
  done < <(tail -n +2 "$folder/geometry.csv")
  echo "$results"
}

# hold WHAT "NAME=FIGURE..." LEAST...: fails unless each figure is at least its bound.
hold() {
  echo "$1: $2"
  awk -v least="${*:3}" '{
    if (split(least, bound) != NF) exit 1
    for (at = 1; at <= NF; at++) if (!(substr($at, index($at, "=") + 1) + 0 >= bound[at]) || $at ~ /nan/) exit 1
  }' <<<"$2" || die "$1: the figures must be at least ${*:3}"
}
