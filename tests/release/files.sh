#!/usr/bin/env bash
# The first release's generated grids, distance files and results.
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=../cli/testing.sh
source "$here/../cli/testing.sh"
ln -s "$DATA" data

while read -r hash command; do
    read -ra words <<<"$command"
    [[ $(breadth "${words[@]}" 2>/dev/null | sha256sum) == "$hash"* ]] || complain "changed: $command"
done <"$here/hashes.txt"

# Without its last answer, each file must keep the others as they are, and gain that one again.
while read -r name command; do
    read -ra words <<<"$command"
    old=$here/results/$name.jsonl
    head -n -1 "$old" >resumed.jsonl
    exits 0 breadth "${words[@]}" --json -o resumed.jsonl --resume
    holds cmp <(head -n -1 "$old") <(head -n -1 resumed.jsonl)
    holds cmp <(without_costs "$old") <(without_costs resumed.jsonl | sed 's/"digest":"[0-9a-f]*",//')
done <"$here/results/commands.txt"
