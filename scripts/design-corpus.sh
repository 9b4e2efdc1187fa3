#!/bin/sh
# Makes levels for sokoban-design to learn from: 330 for each seed, in a minute or two of one core.
#
#   sh scripts/design-corpus.sh ./unmask rooms 1 40 --draft random
#
# The arguments are the binary, a folder, the first and last seed, and flags for data make.
# JOBS is how many run at once, and DEEPER adds to the depth of the deep orders.
# Files that are there already are kept.
set -eu
unmask=$1 dir=$2 first=$3 last=$4
shift 4
mkdir -p "$dir"

# size, boxes, depth, count. Most are deep, and of the sizes that are ordered most.
d=${DEEPER:-0}
orders="10 6 $((24 + d))-$((32 + d)) 22
12 8 $((22 + d))-$((28 + d)) 4
8 4 $((16 + d))-22 60
9x8 5 $((18 + d))-26 12
9 5 8-28 14
12 8 9-22 5
12 6 10-28 5
14 6 8-24 4
14 10 10-22 2
16 8 9-20 2
11 7 10-28 4
12 9 10-24 2
10 6 7-20 14
9 4 6-22 12
10x7 4 6-20 8
12 4 6-20 8
16 4 5-16 4
16x10 5 6-20 3
7 3 4-13 50
7 4 5-13 15
8 3 4-14 20
8 4 5-14 25
11 3 4-12 8
7 2 3-6 10
6 2 2-4 8
12 2 2-6 5
9 1 1 4"

for seed in $(seq "$first" "$last"); do
	echo "$orders" | while read -r size boxes depth count; do
		file=$dir/$seed-$size-$boxes-$depth.xsb
		# Each file has a seed of its own, or orders of one size would start from the same rooms.
		line=$((${line:-0} + 1))
		[ -e "$file" ] || echo "--seed $((100 * seed + line)) --size $size --boxes $boxes --depth $depth -n $count -o '$file'"
	done
done | xargs -r -L 1 -P "${JOBS:-1}" "$unmask" data make --threads 1 "$@"
