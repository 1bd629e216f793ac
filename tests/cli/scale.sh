#!/usr/bin/env bash
# The scale command.
# shellcheck source=testing.sh
source "$(dirname "$0")/testing.sh"
export BREADTH_STRESS=1

exits 0 breadth scale maze --threads 1,2 <maze.txt
for word in kernel spread speedup efficiency; do holds grep -q "$word" .out; done
holds_json 'workload threads repeats unit' 'rules.txt 1 2 states\nrules.txt 3 2 states' \
    scale --threads 3,1,3 rewrite rules.txt --explore --max-steps 10 --repeats 2 -q
holds_json 'workload threads_used speedup' 'open:9x9@1 and 7 more 2 1.0' \
    scale maze --gen open:9x9 --seed 1-8 -t 2
holds_json threads 1 scale ladder words.txt -t 1 --queries - <<<'hit cog'

cp maze.txt $'<a&b>\x01\xFF'
exits 0 breadth scale maze $'<a&b>\x01\xFF' -t 1,2,4 --plot plot.svg
holds grep -qF '>&#60;a&#38;b&#62;&#65533;&#65533;<' plot.svg
holds test "$(grep -c "class='point'" plot.svg)" = 3
holds grep -q "class='bar'" plot.svg

# The figures follow from the samples, and every kind of search has a ceiling.
exits 0 breadth scale maze --gen rooms:99x99 --explore -t 1,3 --repeats 3 --json
"$FIELDS" speedup serial_fraction ceiling median_seconds samples <.out | tr '[],' '   ' >figures
# shellcheck disable=SC2016
holds awk 'function near(a, b) { return (a - b) ^ 2 <= 1e-10 * b ^ 2 }
    NR == 1 { first = $4 }
    { ok += NF == 7 && ($4 == $5 || $4 == $6 || $4 == $7) && near($1, first / $4) && $3 > 0 }
    NR == 2 { ok += near($2, (1 / $1 - 1 / 3) / (1 - 1 / 3)) }
    END { exit ok != 3 }' figures
for search in 'puzzle --gen burnt:3 --explore' 'rewrite rules.txt' 'maze maze.txt split.txt' \
    'ladder words.txt --from hot --to cog'; do
    # shellcheck disable=SC2086
    exits 0 breadth scale $search -t 1,2 --repeats 1 --json
    holds test "$(grep -c '"ceiling":[0-9]' .out)" = 2
done
exits 0 breadth scale maze --gen kruskal:999x999 -t 1,16 --repeats 1 --json --max-memory 8M
said 'no ceiling at 16 threads'
holds grep -q '"ceiling":null' .out

OMP_PROC_BIND=spread OMP_PLACES=cores holds_json 'binding version' \
    "spread on cores $(breadth --version | awk '{ print $2 }')" scale maze maze.txt -t 1
exits 0 breadth scale maze maze.txt -t 1,2 --csv
holds test "$(cut -d, -f1,2 .out | xargs)" = 'workload,threads maze.txt,1 maze.txt,2'

holds_json 'input work' 'open:10x21@1 210\nopen:20x43@1 860' \
    scale maze --gen open:10x21 --explore --weak -t 1,4 --repeats 1
holds_json input 'noise:1x50:0@1 and 1 more\nnoise:1x150:0@1 and 1 more' \
    scale maze --gen noise:1x50:0 --seed 1-2 --weak -t 1,3 --repeats 1
refuses limit scale maze --gen open:1x3000000000 --weak -t 1,2
refuses --weak scale maze maze.txt --weak

refuses broken.txt scale maze broken.txt
refuses "'gen'" scale gen open:2x2
refuses --path scale --path
exits 1 "$LIAR" scale maze --gen open:9x9 -t 1,2 --plot lies.svg
said differ
holds test ! -e lies.svg
