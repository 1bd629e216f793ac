#!/usr/bin/env bash
# Grids of three axes, and tortuosity.
# shellcheck source=testing.sh
source "$(dirname "$0")/testing.sh"

printf '2 2 3\n110\n010\n\n000\n011\n' >cube.txt
prints '5\n0,0,0\n0,0,1\n0,1,1\n1,1,1\n1,1,2\nR D B R' maze cube.txt --path --moves
holds_json 'from to' '[0,1,1] [1,1,1]' maze cube.txt --from front --to back
prints '3\nFUL L' maze cube.txt --from 1,1,2 --to 0,0,0-0 --connectivity 26 --moves
prints '0\t26\n1\t1' maze --gen open:3x3x3 --from border --levels
prints 124 maze --gen open:2x3x5 --spacing 100,10,1
prints '4\n1' maze cube.txt --count steps --verify --queries - <<<$'0,0,0 1,1,2\n0,1,1 1,1,1'
refuses LAYER,ROW,COL maze cube.txt --from 0,0
refuses 'last cell is 1,1,2' maze cube.txt --from 0,2,0
refuses 'flat grid' maze maze.txt --from front
refuses '6, 18 or 26' maze cube.txt --connectivity 8
refuses '4 or 8' maze --gen open:3x3 --connectivity 26

holds_json 'porosity spanning_porosity tortuosity least_tortuosity' '0.5 0.33333333333333331 1.5 1.5' \
    maze - --tortuosity 1 --format digits <<<$'110\n011\n000\n110'
exits 0 breadth maze split.txt --tortuosity 1
holds test "$(tail -1 .out | xargs)" = '0.666667 0.000000 - - split.txt'
exits 2 breadth maze cube.txt broken.txt --tortuosity 2 --verify
holds test "$(awk '{ print $3 }' .out | xargs)" = 'tortuosity 2.000000 error'
exits 0 breadth maze cube.txt --tortuosity 2 --csv
holds test "$(cut -d, -f 12 .out | xargs)" = 'tortuosity 2'
refuses '0 or 1' maze maze.txt --tortuosity 2

# A study keeps its figures when it is resumed.
study=(maze --gen sites:6x7x8:0.5 --summary --json)
for question in '--tortuosity 0' '--from 3,3,3 --explore' '--from 3,3,3 --to back --euclidean'; do
    read -ra asked <<<"$question"
    exits 0 breadth "${study[@]}" "${asked[@]}" --seed 1-40
    holds test ! -s .err
    mv .out whole
    rm -f kept.jsonl
    exits 0 breadth "${study[@]}" "${asked[@]}" --seed 1-25 -o kept.jsonl
    exits 0 breadth "${study[@]}" "${asked[@]}" --seed 1-40 -o kept.jsonl --resume
    holds cmp .out whole
done
walled=$(breadth maze --gen sites:6x7x8:0.5 --from 3,3,3 --seed 1-40 --explore 2>&1 | grep -c wall)
held 'blocked kind layers rows cols density' "$walled sites 6 7 8 0.5"

exits 0 breadth maze '--gen=sites:'{8x8x8,9x9x9}:0.{6,7} --seed 1-9 --from front --to back --summary --plot plot.svg
holds grep -q '9 × 9 × 9' plot.svg
holds grep -q '6 neighbours' plot.svg
exits 0 breadth scale maze --gen open:10x10x10 --explore --threads 1,8 --weak --json -q --repeats 1
held input 'open:10x10x10@1\nopen:20x20x20@1'
