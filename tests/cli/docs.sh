#!/usr/bin/env bash
# Runs the console examples in the docs, which must print what they show.
# shellcheck source=testing.sh
source "$(dirname "$0")/testing.sh"

ln -s "$DATA" data
awk '/^```/ { inside = $0 == "```console"; next } inside' "$DATA"/../docs/*.md >shown
while read -r prompt command; do
    [[ $prompt == '$' ]] || continue
    echo "$ $command"
    eval "$command" </dev/null
done <shown >run
holds has_lines 20 run
holds diff shown run
holds cmp percolation.svg "$DATA"/../docs/percolation.svg
