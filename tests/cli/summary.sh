#!/usr/bin/env bash
# Summaries and their plots.
# shellcheck source=testing.sh
source "$(dirname "$0")/testing.sh"

sweep=(maze '--gen=sites:20x20:0.'{35,45} --seed 1-60 --from top --to bottom)

# The figures are those of the answers.
exits 0 breadth "${sweep[@]}" --csv
expected=$(awk -F, 'NR > 1 && NR <= 61 && $3 == "found" { n++; sum += $4; squares += $4 * $4 }
    END { printf "%d %.4f %.2f %.2f", n, n / 60, sum / n, sqrt((squares - sum * sum / n) / (n - 1)) }' .out)
exits 0 breadth "${sweep[@]}" --summary
holds test "$(awk 'NR == 2 { print $3, $5, $8, $9 }' .out)" = "$expected"

exits 0 breadth "${sweep[@]}" --summary --json -t 1
mv .out whole
BREADTH_STRESS=1 exits 0 breadth "${sweep[@]}" --summary --json -t 3
holds cmp .out whole
exits 0 breadth "${sweep[@]/1-60/1-25}" --summary --json -o kept.jsonl --resume
exits 0 breadth "${sweep[@]}" --summary --json -o kept.jsonl --resume
holds cmp .out whole
holds has_lines 120 kept.jsonl

# A failure is neither a path nor the lack of one.
exits 2 breadth maze maze.txt split.txt broken.txt --summary --json
held 'input runs found failed share mean_steps sd_steps' 'maze.txt and 2 more 3 1 1 0.5 14.0 null'
holds_json 'runs share mean_states mean_depth' '2 null 12.0 5.0' \
    maze --gen open:3x4 --seed 1-2 --explore --summary
holds_json 'input mean_states' 'pancake:3 6.0\npancake:4 24.0' \
    puzzle --gen pancake:3 --gen pancake:4 --explore --summary
holds_json 'runs found' '2 1' ladder words.txt --summary -q --queries - <<<$'hot cog\nhot zzz'

cp maze.txt '=a,"b"'
exits 0 breadth maze '=a,"b"' --summary --csv -o summary.csv
printed ''
holds test "$(tail -1 summary.csv)" = "\"'=a,\"\"b\"\"\",1,1,0,1.0,0.2065493144,1.0,14.0,,,0"

drew() { holds test "$(grep -c "class='$2'" plot.svg)" = "$1"; }

exits 0 breadth "${sweep[@]}" --gen sites:9x9:0.4 --gen open:9x9 --summary --plot plot.svg
said 'open:9x9 has no density'
drew 3 point && drew 3 bar && drew 2 sample
holds grep -q 'density of walls' plot.svg

exits 0 breadth maze '--gen='{kruskal,open}:{65x65,9x9} --seed 1-9 --summary --plot plot.svg
drew 4 point && drew 2 bar && drew 2 sample
holds grep -q 'side of the grid' plot.svg

exits 0 breadth maze --gen sites:4x5:1 --summary --plot plot.svg -q
drew 0 point
exits 1 grep -i 'nan\|inf' plot.svg

refuses --summary maze --gen open:3x3 --plot plot.svg
refuses --gen maze maze.txt --summary --plot plot.svg
