#!/usr/bin/env bash
# The scale command.
# shellcheck source=testing.sh
source "$(dirname "$0")/testing.sh"
export BREADTH_STRESS=1

exits 0 breadth scale maze --threads 1,2 <maze.txt
for word in kernel spread speedup efficiency; do holds grep -q "$word" .out; done
holds_json 'workload threads repeats unit' 'rules.txt 1 2 states\nrules.txt 3 2 states' \
    scale --threads 3,1,3 rewrite rules.txt --explore --repeats 2 -q
holds_json 'workload threads_used speedup' 'open:9x9@1 and 7 more 2 1.0' \
    scale maze --gen open:9x9 --seed 1-8 -t 2
holds_json threads 1 scale ladder words.txt -t 1 --queries - <<<'hit cog'

cp maze.txt $'<a&b>\x01\xFF'
exits 0 breadth scale maze $'<a&b>\x01\xFF' -t 1,2,4 --plot plot.svg
holds grep -qF '>&#60;a&#38;b&#62;&#65533;&#65533;<' plot.svg
holds test "$(grep -c '<circle' plot.svg)" = 3

refuses broken.txt scale maze broken.txt
refuses "'gen'" scale gen open:2x2
refuses --path scale --path
exits 1 "$LIAR" scale maze --gen open:9x9 -t 1,2 --plot lies.svg
said differ
holds test ! -e lies.svg
