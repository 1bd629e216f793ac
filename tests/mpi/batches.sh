#!/usr/bin/env bash
# Batches and queries, spread over ranks.
# shellcheck source=ranks.sh
source "$(dirname "$0")/ranks.sh"

for ranks in 1 2 3 4; do agrees "$ranks" maze --gen kruskal:101x101 --seed 1-400 --json -t 2; done
holds test "$(awk '$4 == "jobs," && $3 { ranks++; jobs += $3 } END { print (ranks > 1), jobs }' .err)" \
    = '1 400'
agrees 3 maze --gen snake:401x401 --seed 1-8 --path -t 2
agrees 3 maze maze.txt broken.txt split.txt missing.txt maze.txt
holds test "$(grep -c broken.txt:2 .err)" = 1
agrees 2 rewrite rules.txt endless.txt --explore --max-steps 99 --max-length 60 --max-memory 8M

for row in {0..98..2}; do for col in {0..98..14}; do echo "$row,$col $col,$row"; done; done >cells.txt
agrees 4 maze --gen braid:99x99 --seed 1-2 --queries cells.txt --json

for side in {1..30}; do breadth gen "kruskal:${side}x9"; done >cases.txt
agrees 2 maze cases.txt --cases --moves
agrees 3 maze --gen sites:9x9:0.{3,4} --seed 1-300 --from top --to bottom --summary --json

exits 0 on 2 maze --files-from - <<<$'maze.txt\nsplit.txt'
printed 'maze.txt\t15\nsplit.txt\t-1'
agrees 2 maze maze.txt
said 'on one rank'
exits 2 on 3 maze --nothing
holds test "$(grep -c "no option" .err)" = 1

sweep=(maze --gen kruskal:31x31 --seed 1-50 --json)
breadth "${sweep[@]}" -o whole
sed '3d;10,30d' whole | head -c -9 >part
exits 0 on 3 "${sweep[@]}" -o part --resume
holds cmp <(without_costs whole) <(without_costs part)

# A signal to any rank ends a sweep, with the status that says so.
long=("$BREADTH_MPI" maze --gen open:99x99 --seed 1-999999999999 -o long)
# shellcheck disable=SC2016
exits 130 launch -np 1 "${long[@]}" : -np 1 sh -c 'echo $$ >pid && exec "$@"' sh "${long[@]}" &
eventually has_lines 1000 long
kill "$(<pid)"
wait $!
said interrupted

exits 1 on 3 maze --gen snake:401x401 --seed 1-999999999 --path -o /dev/full
said /dev/full

# Ranks divide the CPUs that they share.
unset OMP_NUM_THREADS
cpus=$(breadth maze maze.txt --stats 2>&1 | sed -n 's/^threads.* of //p')
exits 0 on 2 maze maze.txt
said "1 of $((cpus > 1 ? cpus / 2 : 1))"

# They do not divide `ulimit -v`, which each has to itself.
limited() { (ulimit -v 1000000 && "$@" maze --gen open:400000x400000); }
exits 3 limited on 2
holds test "$(sed -n 's/.*limit of \([0-9]*\).*MiB.*/\1/p' .err | head -n 1)" -gt 430
