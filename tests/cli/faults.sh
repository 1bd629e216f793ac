#!/usr/bin/env bash
# Fails each of the command's own allocations in turn.
# shellcheck source=testing.sh
source "$(dirname "$0")/testing.sh"

# attempt TURN ARGUMENT...: leaves the answers in the file "answers", which starts as "earlier".
attempt() {
    rm -f refused
    cp earlier answers
    REFUSE=$1 "$STARVED" "${@:2}" -o answers 2>.err
}

# starve VIEW ARGUMENT...: each run must blame memory, or give answers whose VIEW is the usual one.
starve() {
    local usual turn=0 stops=0
    holds attempt 999999 "${@:2}"
    usual=$("$1" answers)
    while true; do
        attempt $((turn++)) "${@:2}"
        case $? in
        0) [[ $("$1" answers) == "$usual" ]] || complain "turn $((turn - 1)): $(<answers)" ;;
        3) said memory && ((++stops)) ;;
        *) complain "turn $((turn - 1)): $(<.err)" ;;
        esac
        [[ -e refused ]] || break
    done
    holds test "$stops" -gt 0
}

: >earlier
printf '%s\n' maze.txt split.txt >list
printf '0,0 %s\n' 3,5 0,1 1,0 2,0 >cells.txt
starve cat maze --files-from list --path --stats
starve cat maze maze.txt --cases --from top --to 3,0-5
starve cat puzzle --gen pancake:4 --scramble F3 --moves
starve cat maze maze.txt --queries cells.txt
BREADTH_STRESS=1 starve cat maze --gen kruskal:9x9 --seed 1-5 -t 2
starve without_costs ladder words.txt --from 'h"t' --to cog --all-paths --json

sweep=(maze --gen kruskal:9x9 --seed 1-5 --json)
breadth "${sweep[@]}" -o whole
sed '2d;4d' whole >earlier
starve without_costs "${sweep[@]}" --resume

: >earlier
shape() { sed -E 's/ [kMG] / /; s/[0-9.]+/0/g; s/ +/ /g' "$1"; }
starve shape scale maze maze.txt -t 1 --repeats 1 --plot plot.svg
