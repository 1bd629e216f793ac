#!/usr/bin/env bash
# Sides and rectangles as ends, moves, CSV, cases and the forms of distances.
# shellcheck source=testing.sh
source "$(dirname "$0")/testing.sh"

for ends in 'top bottom 2' 'left right 4' 'border 1,2 1' '0-1,0-1 2,3-4 3' '2,0-4 0,0 2'; do
    read -r from to steps <<<"$ends"
    prints "$steps" maze --gen open:3x5 --from "$from" --to "$to" --count steps --verify
done
prints 1 maze --gen open:3x5 --from top --from 2,3 --to 2,4 --count steps
prints -1 maze --from top --to bottom <<<$'2 2\n10\n00'
holds test ! -s .err
refuses 0-4,0 maze maze.txt --from 0-4,0
refuses 0,2-4 maze --gen open:9x9 --gen open:4x4 --to 0,2-4
refuses 'low to high' maze maze.txt --from 2-1,0
refuses 'or border' maze maze.txt --from middle
prints 5 maze --gen open:5x5 --from top --to bottom --image sides.png

prints '4\n0,0\n0,1\n0,2\n1,2\nR R D' maze --path --moves <<<$'2 3\n111\n001'
prints '4\nU L L' maze --from 1,2 --to 0,0 --moves <<<$'2 3\n111\n001'
for step in '0,0 UL' '0,2 UR' '2,0 DL' '2,2 DR'; do
    holds_json 'moves path' "[\"${step#* }\"] -" maze --gen open:3x3 --diagonal --moves \
        --from 1,1 --to "${step% *}"
done
holds_json moves '[]' maze split.txt --moves
exits 0 breadth maze maze.txt --to 0,0 --moves
holds cmp .out <(printf '1\n\n')

without_seconds() { sed -E 's/(,[0-9]+\.[0-9]{6}){2}$//' .out; }
for name in 'a,"b"' =1+1 @x; do cp split.txt "$name"; done
exits 2 breadth maze maze.txt 'a,"b"' =1+1 @x broken.txt --csv
holds diff <(without_seconds) - <<'END'
input,query,status,steps,states,depth,load_seconds,search_seconds
maze.txt,,found,14,,
"a,""b""",,unreachable,,,
'=1+1,,unreachable,,,
'@x,,unreachable,,,
broken.txt,,error,,,
END
exits 0 breadth maze --gen open:2x3 --explore --csv --queries - <<<0,1
holds test "$(without_seconds | tail -n 1)" = open:2x3@1,1,explored,,6,2

printf '3\n2 2\n11\n01\n1 3\n101\n1 1\n1\n' >cases.txt
prints 'cases.txt#1\t3\ncases.txt#2\t-1\ncases.txt#3\t1' maze cases.txt --cases
prints '-#1\t15' maze --cases <maze.txt
exits 2 breadth maze missing.txt maze.txt --cases
printed 'missing.txt\terror\nmaze.txt#1\t15'

exits 0 breadth maze --distances d.csv <<<$'2 4\n1101\n0101'
holds cmp d.csv <(printf '0,1,-1,-1\n-1,2,-1,-1\n')
printf '0,0 0,2\n0,2 0,1\n' >pairs.txt
tables=(maze --gen open:1x3 --queries pairs.txt --reverse)
exits 0 breadth "${tables[@]}" --distances d.csv
holds cmp d.csv <(printf '2,1,0\n\n1,0,1\n')
for bytes in 2 4 8; do
    exits 0 breadth "${tables[@]}" --distances d.npy --dtype "int$((8 * bytes))"
    holds grep -qa "'<i$bytes'" d.npy
    holds test "$(tail -c +129 d.npy | od -An -v "-td$bytes" | xargs)" = '2 1 0 1 0 1'
done
refuses --dtype maze --gen open:1x32769 --distances far.npy --dtype int16
holds test ! -e far.npy
holds_json 'from to' '[0,2] [0,0]\n[0,1] [0,2]' "${tables[@]}"

# Tables that are placed in a file by several threads are those that a pipe gets in order.
for row in {0..29}; do printf "$row,%d\n" 0 7 20; done >starts.txt
tables=(maze --gen rooms:30x40 --queries starts.txt -q -t 3)
BREADTH_STRESS=1 exits 0 breadth "${tables[@]}" --distances placed.npy --verify
holds cmp placed.npy <(BREADTH_STRESS=1 breadth "${tables[@]}" --distances - 2>/dev/null)
